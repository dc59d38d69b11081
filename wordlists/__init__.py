"""The English word lists. `word_list` reads every language's, and CREDITS.md has the sources."""

from functools import cache

from wordlists.word_list import ENGLISH_WORDS


@cache
def guesses(length: int) -> frozenset[str]:
    """Return every word of this length that is accepted as a guess."""
    return frozenset(ENGLISH_WORDS.guesses(length))


def secrets(length: int) -> tuple[str, ...]:
    """Return the familiar words from which the bot chooses secrets, in alphabetical order."""
    return ENGLISH_WORDS.secrets(length)


def slurs() -> frozenset[str]:
    """Return the words that are refused everywhere. None of them is a guess or a secret."""
    return ENGLISH_WORDS.slurs()
