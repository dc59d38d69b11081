"""Applying a Hunspell dictionary's prefixes and suffixes to its stems.

This makes too many forms, because it ignores the rarer rules. Hunspell checks them afterwards.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wordlists.build.hunspell import entries
from wordlists.build.sources import read_npm

MOST_AFFIXES = 2


@dataclass(frozen=True)
class Affix:
    is_prefix: bool
    removed: str
    added: str
    condition: re.Pattern[str]
    next_flags: list[str]

    @property
    def growth(self) -> int:
        return len(self.added) - len(self.removed)

    def apply(self, word: str) -> str | None:
        if self.is_prefix:
            fits = word.startswith(self.removed) and self.condition.match(word)
            return self.added + word.removeprefix(self.removed) if fits else None
        fits = word.endswith(self.removed) and self.condition.search(word)
        return word.removesuffix(self.removed) + self.added if fits else None


class AffixFile:
    def __init__(self, text: str) -> None:
        style = re.search(r"^FLAG\s+(\S+)", text, re.MULTILINE)
        self._flag = re.compile({"long": "..", "num": r"\d+"}.get(style[1] if style else "", "."))
        self._affixes: dict[str, list[Affix]] = {}
        for line in text.splitlines():
            if line.startswith(("PFX", "SFX")):
                self._add(*line.split()[:5])
        for affixes in self._affixes.values():
            affixes.sort(key=lambda affix: affix.growth)

    def flags(self, text: str) -> list[str]:
        return self._flag.findall(text)

    def forms(self, word: str, flags: list[str], longest: int, depth: int) -> Iterator[str]:
        """Yield the forms that have up to `depth` affixes and up to `longest` letters."""
        for flag in flags:
            for affix in self._affixes.get(flag, ()):
                if len(word) + affix.growth > longest:
                    break
                if form := affix.apply(word):
                    yield form
                    if depth > 1:
                        more = affix.next_flags + (flags if affix.is_prefix else [])
                        yield from self.forms(form, more, longest, depth - 1)

    def _add(self, kind: str, flag: str, removed: str, added: str, condition: str = ".") -> None:
        if flag not in self._affixes:  # The first line of each flag is a header.
            self._affixes[flag] = []
            return
        added, _, next_flags = added.partition("/")
        pattern = re.sub(r"[^\w.^\[\]]", lambda match: re.escape(match[0]), condition)
        self._affixes[flag].append(
            Affix(
                is_prefix=kind == "PFX",
                removed="" if removed == "0" else removed,
                added="" if added == "0" else added,
                condition=re.compile(pattern if kind == "PFX" else f"{pattern}$"),
                next_flags=self.flags(next_flags),
            )
        )


def affixed_forms(pin: str, longest: int) -> set[str]:
    file = AffixFile(read_npm(pin, "index.aff"))
    return {
        form
        for stem, flags in entries(pin)
        for form in file.forms(stem, file.flags(flags), longest, MOST_AFFIXES)
    }
