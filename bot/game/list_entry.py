"""One entry of a server's own list: a word or phrase as its author wrote it, and its clue."""

from dataclasses import dataclass

from bot.game.language import Language

MIN_LETTERS = 3
MAX_LETTERS = 16
GAPS = " -‐‑–'’ʼ‘"
"""Spaces, hyphens and apostrophes are part of a spelling, but nobody has to type them."""

_WITHOUT_GAPS = str.maketrans("", "", GAPS)


@dataclass(frozen=True, slots=True)
class ListEntry:
    """Two entries of one list may have the same letters, as `papá` and `papa` do."""

    spelling: str
    """The author's spelling, such as `la manzana` or `murciélago`."""
    clue: str
    """This is empty if the entry has no clue."""
    letters: str
    """What a player types, such as `lamanzana` or `murcielago`."""

    @classmethod
    def of(cls, spelling: str, clue: str, language: Language) -> "ListEntry":
        return cls(spelling, clue, letters_of(spelling, language))


def letters_of(spelling: str, language: Language) -> str:
    """Fold a spelling as the language does, and leave out its spaces, hyphens and apostrophes."""
    return language.fold(spelling).translate(_WITHOUT_GAPS)
