"""Check the words and clues that a server brings, and say why any is skipped."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.game import riddle
from bot.game.errors import NotACode
from bot.game.language import Language
from bot.game.list_rows import BadList, RawEntry, split_list
from bot.game.rules import ALL_LENGTHS, Lexicon
from bot.game.spelling import contains_disguised
from bot.game.word_filter import WordFilter

MAX_WORDS = 10_000
MAX_BYTES = 1 << 20
MAX_CLUE = 200
_SPREADSHEET_QUOTE = re.compile(r"^'(?=[\W\d])")


class Reason(Enum):
    HEADING = auto()
    NOT_A_WORD = auto()
    SEVERAL_WORDS = auto()
    LENGTH = auto()
    NOT_ALLOWED = auto()
    REPEAT = auto()
    CLUE_TOO_LONG = auto()
    CLUE_NOT_ALLOWED = auto()
    CLUE_HAS_THE_WORD = auto()


class Skipped(NamedTuple):
    line: int
    text: str
    reason: Reason


@dataclass(frozen=True)
class ReadList:
    clues: dict[str, str]
    """Each word that was taken, with its clue or an empty string."""
    skipped: tuple[Skipped, ...]


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadList("A list's file can be at most 1 MB.")


def decode_file(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadList(
            "That file isn't UTF-8 text. In a spreadsheet, save it as CSV UTF-8. "
            "Or leave out `file`, and paste the words."
        ) from None


def read_list(text: str, language: Language, lexicon: Lexicon, word_filter: WordFilter) -> ReadList:
    word_filter = word_filter.in_language(language)
    refused = lexicon.slurs() | word_filter.refused(lexicon)
    refused_in_clues = riddle.refused_in_clues(lexicon, word_filter)
    words: dict[str, RawEntry] = {}
    skipped = []
    for entry in split_list(text):
        word = _word_of(entry, language)
        if isinstance(word, Reason):
            skipped.append(Skipped(entry.line, entry.word, word))
        elif word in refused:
            skipped.append(Skipped(entry.line, entry.word, Reason.NOT_ALLOWED))
        elif word in words:
            skipped.append(Skipped(entry.line, entry.word, Reason.REPEAT))
        else:
            words[word] = entry
    # Clues are the slow part, so an oversized list is refused before any is checked.
    if len(words) > MAX_WORDS:
        raise BadList(
            "A list can have {limit} words, and this has {found}.",
            limit=MAX_WORDS,
            found=len(words),
        )
    clues = {}
    for word, entry in words.items():
        clue = _SPREADSHEET_QUOTE.sub("", entry.clue)
        if reason := _fault_in_clue(clue, word, language, refused_in_clues):
            skipped.append(Skipped(entry.line, entry.word, reason))
        else:
            clues[word] = clue
    return ReadList(clues, tuple(sorted(skipped, key=lambda each: each.line)))


def _word_of(entry: RawEntry, language: Language) -> str | Reason:
    if entry.is_heading:
        return Reason.HEADING
    try:
        word = language.read_word(entry.word)
    except NotACode:
        return Reason.SEVERAL_WORDS if " " in entry.word else Reason.NOT_A_WORD
    return word if len(word) in ALL_LENGTHS else Reason.LENGTH


def _fault_in_clue(
    clue: str, word: str, language: Language, refused: frozenset[str]
) -> Reason | None:
    if not clue:
        return None
    if len(clue) > MAX_CLUE:
        return Reason.CLUE_TOO_LONG
    if riddle.has_link(clue) or contains_disguised(clue, refused, language):
        return Reason.CLUE_NOT_ALLOWED
    return Reason.CLUE_HAS_THE_WORD if riddle.gives_away(clue, word, language) else None
