"""Turn what a player typed into plain lower-case letters."""

import unicodedata
from functools import lru_cache

MAX_TYPED = 100

# These Unicode categories are accents, and the invisible characters that keyboards and pasting add.
_IGNORED_CATEGORIES = {"Mn", "Cf"}


def fold(text: str) -> str:
    """Lower the case, drop accents and invisible characters, and convert full-width letters."""
    if text.isascii():
        return text.lower()
    # Normalising the whole text would sort each run of accents, which takes quadratic time.
    return "".join(map(_fold_character, text))


@lru_cache(4096)
def _fold_character(character: str) -> str:
    letters = unicodedata.normalize("NFKD", character).casefold()
    return "".join(
        each for each in letters if unicodedata.category(each) not in _IGNORED_CATEGORIES
    )
