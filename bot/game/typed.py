"""Reading a word as people type it."""

import re
import unicodedata

from bot.game.errors import NotACode

MAX_TYPED = 100

# Accents, and the invisible characters that keyboards and pastes leave behind.
_SILENT = {"Mn", "Cf"}
_ONE_WORD = re.compile(r"[\W_]*([a-z]+|[a-z](?:[\s,.-]+[a-z])+)[\W_]*")


def fold(text: str) -> str:
    """Lower case with no accents, full-width forms or invisible characters."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(each for each in letters if unicodedata.category(each) not in _SILENT)


def read_word(text: str) -> str:
    """The plain word in `Crane.`, `||crane||` or `c r a n e`."""
    match = _ONE_WORD.fullmatch(fold(text)) if len(text) <= MAX_TYPED else None
    if match is None:
        raise NotACode("Send one word, in the letters A to Z.")
    return re.sub("[^a-z]", "", match[1])
