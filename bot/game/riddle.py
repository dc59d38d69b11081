"""Check the clue that a player attaches to a challenge."""

import re
from collections.abc import Iterable

from bot.game.errors import Refusal
from bot.game.language import ENGLISH, Language
from bot.game.messages import Plural
from bot.game.rules import LENGTHS, Lexicon
from bot.game.spelling import contains_disguised, contains_word
from bot.game.typed import fold
from bot.game.word_filter import NO_FILTER, WordFilter

MAX_CLUE = 100

_LINK = re.compile(
    r"://|\bwww\.|\w\.[a-z]{2,}+/\w"
    r"|\w\.(com|net|org|edu|gov|info|app|dev|xyz|gg|io|co|ly|tv|uk|ru|de)\b"
)


class BadClue(Refusal):
    """The clue is too long, or contains a link or a word that is not allowed."""


def read_clue(
    text: str | None,
    lexicon: Lexicon,
    word_filter: WordFilter = NO_FILTER,
    language: Language = ENGLISH,
    foreign: Iterable[Lexicon] = (),
) -> str | None:
    """Return the clue with its spacing tidied, or None if it is empty. Refuse a bad clue.

    The clue is also checked against the `foreign` lexicons, of other languages that its readers
    know. A word that is accepted in the game's own language is not held against it.
    """
    clue = " ".join((text or "").split())
    if len(clue) > MAX_CLUE:
        raise BadClue(
            Plural(
                "A clue can have at most {count} character; yours has {found}.",
                "A clue can have at most {count} characters; yours has {found}.",
                MAX_CLUE,
                found=len(clue),
            )
        )
    if has_link(clue):
        raise BadClue("A clue can't contain a link.")
    if contains_disguised(clue, refused_in_clues(lexicon, word_filter, foreign), language):
        raise BadClue("That clue has a word that isn't allowed here. Try another clue.")
    return clue or None


def has_link(clue: str) -> bool:
    return _LINK.search(fold(clue)) is not None


def refused_in_clues(
    lexicon: Lexicon, word_filter: WordFilter, foreign: Iterable[Lexicon] = ()
) -> frozenset[str]:
    refused = lexicon.slurs() | lexicon.profanity() | word_filter.refused(lexicon)
    for other in foreign:
        words = other.slurs() | other.profanity()
        refused |= {word for word in words if not _starts_like_a_word(word, lexicon)}
    return refused


def _starts_like_a_word(word: str, lexicon: Lexicon) -> bool:
    start = word[: max(LENGTHS)]
    return len(start) not in LENGTHS or start in lexicon.guesses(len(start))


def gives_away(clue: str, secret: str, language: Language = ENGLISH) -> bool:
    """Return whether the clue has the secret as a word, inflected, or s-p-e-l-l-e-d out."""
    return contains_word(clue, secret, language)
