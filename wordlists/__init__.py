"""The English word lists. `word_list` has the other languages', and CREDITS.md all the sources."""

from functools import cache
from importlib.resources import files

from wordlists.word_list import look_up


def _read(name: str) -> list[str]:
    return (files(__name__) / "en" / f"{name}.txt").read_text(encoding="utf-8").split()


@cache
def guesses(length: int) -> frozenset[str]:
    """Return every word of this length that is accepted as a guess."""
    return frozenset(_read(f"guesses-{length}"))


@cache
def secrets(length: int) -> tuple[str, ...]:
    """Return the familiar words from which the bot chooses secrets, in alphabetical order."""
    return tuple(_read(f"secrets-{length}"))


@cache
def everyday() -> frozenset[str]:
    """Return the guesses that are never secrets but that most people know, such as plurals."""
    return frozenset(_read("everyday"))


@cache
def slurs() -> frozenset[str]:
    """Return the words that are refused everywhere. None of them is a guess or a secret."""
    return frozenset(_read("slurs"))


@cache
def sensitive() -> frozenset[str]:
    """Return the valid guesses that double as slurs, which the solver avoids advising."""
    return frozenset(_read("sensitive"))


@cache
def profanity() -> frozenset[str]:
    """Return the words that are obscene in nearly every use, which no clue may have."""
    return frozenset(_read("profanity"))


@cache
def rude() -> frozenset[str]:
    """Return the milder or ambiguous words that a family-friendly server refuses as well."""
    return frozenset(_read("rude"))


@cache
def mature() -> frozenset[str]:
    """Return the secrets about drink, drugs or violence, which family-friendly play skips."""
    return frozenset(_read("mature"))


def meaning(word: str) -> str | None:
    """Return a one-line definition of a secret, if there is one."""
    return look_up("en", "meanings", word)
