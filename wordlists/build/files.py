"""Reading and writing the files in a language's folder."""

import re
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).parent.parent
LENGTHS = range(3, 7)


def read_labelled_list(name: str, code: str = "en") -> set[str]:
    """Read a model-labelled file, skipping its comments. A missing file has no words."""
    path = ROOT / code / f"{name}.txt"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return set(re.sub("#.*", "", text).split())


def write_lines(code: str, name: str, lines: Iterable[str]) -> None:
    text = "".join(f"{line}\n" for line in sorted(lines))
    (ROOT / code / f"{name}.txt").write_text(text, encoding="utf-8", newline="\n")


def write_by_length(code: str, kind: str, words: set[str], suffix: str = "") -> None:
    for length in LENGTHS:
        name, chosen = f"{kind}-{length}{suffix}", [word for word in words if len(word) == length]
        write_lines(code, name, chosen)
        print(f"{code}/{name}.txt: {len(chosen):,} words")
