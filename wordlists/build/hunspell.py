"""Asking a Hunspell dictionary for its stems, and whether it accepts a word."""

import re
from collections.abc import Iterable, Iterator

from wordlists.build.cache import remembered
from wordlists.build.sources import npm_file, read_npm, run


def entries(pin: str) -> Iterator[tuple[str, str]]:
    """Yield each stem of the dictionary with its affix flags."""
    for line in read_npm(pin, "index.dic").splitlines()[1:]:
        if match := re.match(r"([^\s/]+)(?:/(\S*))?(?:\s*$|\t|\s+\w\w:)", line):
            yield match[1], match[2] or ""


def accepted(pin: str, words: Iterable[str]) -> set[str]:
    """Return those of the words that are spelled correctly."""
    npm_file(pin, "index.aff")
    dictionary = str(npm_file(pin, "index.dic").with_suffix(""))
    asked = set(words)
    text = "\n".join(sorted(asked)) + "\n"
    command = ("env", "LC_ALL=C.UTF-8", "hunspell", "-i", "utf-8", "-d", dictionary, "-G")
    return asked.intersection(remembered(pin + text, lambda: run(*command, given=text)).split())
