"""Turn what a player typed into plain lower-case letters."""

import unicodedata

MAX_TYPED = 100

# These Unicode categories are accents, and the invisible characters that keyboards and pasting add.
_IGNORED_CATEGORIES = {"Mn", "Cf"}


def fold(text: str) -> str:
    """Lower the case, drop accents and invisible characters, and convert full-width letters."""
    # Normalising the whole text would sort each run of accents, which takes quadratic time.
    letters = "".join(unicodedata.normalize("NFKD", each) for each in text).casefold()
    return "".join(
        each for each in letters if unicodedata.category(each) not in _IGNORED_CATEGORIES
    )
