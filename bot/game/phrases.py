"""The shape of a list's entry: its spaces, hyphens and apostrophes, which players see at once.

A shape has an underscore for each letter, so `cell wall` is `____ ____` and `l'eau` is `_'___`.
"""

import re
from collections.abc import Iterable

from bot.game.language import Language
from bot.game.list_entry import GAPS

LETTER = "_"
_GAP = re.compile(f"([{re.escape(GAPS)}]+)")


def words_of(text: str, language: Language) -> list[str]:
    """Fold the text, and split it at its spaces, hyphens and apostrophes."""
    return [word for word in map(language.fold, _GAP.split(text)[::2]) if word]


def shape_of(spelling: str, language: Language) -> str:
    """Return an empty string for an entry that is only letters."""
    parts = _GAP.split(spelling)
    if len(parts) == 1:
        return ""
    return "".join(
        _plain_gap(part) if place % 2 else LETTER * len(language.fold(part))
        for place, part in enumerate(parts)
    )


def fill(shape: str, letters: Iterable[str]) -> str:
    """Put one of `letters` in each of the shape's places."""
    remaining = iter(letters)
    return "".join(next(remaining) if each == LETTER else each for each in shape)


def word_lengths(shape: str) -> list[int]:
    return [len(word) for word in re.findall(f"{LETTER}+", shape)]


def split(shape: str, code: str) -> list[str]:
    """Divide a code into the words that a board of this shape shows."""
    return re.findall(r"[^ '-]+", fill(shape, code))


def _plain_gap(gap: str) -> str:
    """Write any run of gaps as one character, so that no entry can make a board too wide."""
    if re.search("[-‐‑–]", gap):
        return "-"
    return "'" if gap.strip() else " "
