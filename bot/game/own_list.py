"""Check the words and clues that a server brings, and say why any is skipped."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

import charset_normalizer

from bot.game import riddle
from bot.game.language import Language
from bot.game.list_cells import unprotect, without_note
from bot.game.list_entry import GAPS, MAX_LETTERS, MIN_LETTERS, ListEntry
from bot.game.list_layout import Layout
from bot.game.list_rows import BadList
from bot.game.list_upload import Row, Upload
from bot.game.list_workbook import read_workbook, unreadable
from bot.game.messages import Plural
from bot.game.rules import Lexicon
from bot.game.spelling import contains_disguised
from bot.game.word_filter import WordFilter

MAX_WORDS = 10_000
MAX_BYTES = 1 << 20
MAX_CLUE = 200
_MAX_SPELLING = 3 * MAX_LETTERS
_LIST_MARKER = re.compile(r"^\d+[.)] *")
_AROUND_A_WORD = ' -‐‑–—*_`|~•·"“”„«».,;:!?¡¿…'
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_GAP = re.compile(f"[{re.escape(GAPS)}]+")
_ZIP = b"PK\x03\x04"
# These are how an old or password-protected Office file, a PDF, an RTF file and pictures begin.
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")


class Reason(Enum):
    HEADING = auto()
    NO_WORD = auto()
    NOT_A_WORD = auto()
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
    entries: tuple[ListEntry, ...]
    skipped: tuple[Skipped, ...]
    without_clue: tuple[Skipped, ...]
    """The entries that were taken, but whose clues were left out."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadList("A list's file can be at most 1 MB.")


def decode_file(data: bytes, language: Language) -> Upload:
    """Return a file's sheets or its text. Its content decides which, and its name plays no part."""
    if data.startswith(_ZIP):
        return Upload(sheets=read_workbook(data))
    if data.startswith(_OTHER_FORMATS):
        raise unreadable()
    # A list is no prose, so the threshold lets through text that would otherwise seem garbled.
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", language.code_page], threshold=10
    )
    if not matches:
        raise unreadable()
    # Bytes are hardly ever valid UTF-8 by chance, however well they score in a code page.
    return Upload(str(max(matches, key=lambda each: "utf_8" in each.could_be_from_charset)))


def read_list(
    rows: Sequence[Row],
    layout: Layout,
    language: Language,
    lexicon: Lexicon,
    word_filter: WordFilter,
) -> ReadList:
    word_filter = word_filter.in_language(language)
    refused = lexicon.slurs() | word_filter.refused(lexicon)
    taken: dict[str, tuple[int, ListEntry]] = {}
    # A title is reported, in case it was meant as one of the words.
    titles = (row for row in rows[: layout.heading] if len(row.filled) == 1)
    skipped = [Skipped(row.line, row.filled[0], Reason.HEADING) for row in titles]
    for row in rows[layout.heading :]:
        cell = row.cell(layout.word)
        entry = ListEntry.of(_spelling(cell), _text(row.cell(layout.clue)), language)
        key = language.lower(entry.spelling)
        if cell.endswith(":") and len(row.filled) == 1:
            skipped.append(Skipped(row.line, cell, Reason.HEADING))
        elif not cell:
            skipped.append(Skipped(row.line, row.filled[0], Reason.NO_WORD))
        elif reason := _fault_in_word(entry, language, refused):
            skipped.append(Skipped(row.line, cell, reason))
        elif key in taken:
            skipped.append(Skipped(row.line, cell, Reason.REPEAT))
        else:
            taken[key] = row.line, entry
    # Clues are the slow part, so an oversized list is refused before any is checked.
    if len(taken) > MAX_WORDS:
        raise BadList(
            Plural(
                "A list can have {count} word, and this has {found}.",
                "A list can have {count} words, and this has {found}.",
                MAX_WORDS,
                found=len(taken),
            )
        )
    refused_in_clues = riddle.refused_in_clues(lexicon, word_filter)
    entries, without_clue = [], []
    for line, entry in taken.values():
        if reason := _fault_in_clue(entry, language, refused_in_clues):
            without_clue.append(Skipped(line, entry.spelling, reason))
        entries.append(replace(entry, clue="") if reason else entry)
    return ReadList(tuple(entries), tuple(skipped), tuple(without_clue))


def _text(cell: str) -> str:
    """Join each accent to its letter. That can be slow, so a cell that is far too long is cut."""
    return unicodedata.normalize("NFC", unprotect(cell)[: 5 * MAX_CLUE])


def _spelling(cell: str) -> str:
    """Leave out a list's numbers and bullets, and the markup, punctuation and note by a word."""
    text = _LIST_MARKER.sub("", without_note(_text(_INVISIBLE.sub("", cell))))
    return " ".join(text.strip(_AROUND_A_WORD).split())


def _fault_in_word(entry: ListEntry, language: Language, refused: frozenset[str]) -> Reason | None:
    if not entry.letters or entry.letters.strip(language.alphabet):
        return Reason.NOT_A_WORD
    if not MIN_LETTERS <= len(entry.letters) <= MAX_LETTERS or len(entry.spelling) > _MAX_SPELLING:
        return Reason.LENGTH
    words = [entry.letters, *map(language.fold, _GAP.split(entry.spelling))]
    return None if refused.isdisjoint(words) else Reason.NOT_ALLOWED


def _fault_in_clue(entry: ListEntry, language: Language, refused: frozenset[str]) -> Reason | None:
    clue = entry.clue
    if not clue:
        return None
    if len(clue) > MAX_CLUE:
        return Reason.CLUE_TOO_LONG
    if riddle.has_link(clue) or contains_disguised(clue, refused, language):
        return Reason.CLUE_NOT_ALLOWED
    if _GAP.search(entry.spelling):
        # A phrase in the clue is joined up like the entry's letters, so that it is found as a word.
        phrase = _GAP.sub(" ", language.fold(entry.spelling)).strip()
        clue = _GAP.sub(" ", language.fold(clue)).replace(phrase, entry.letters)
    return Reason.CLUE_HAS_THE_WORD if riddle.gives_away(clue, entry.letters, language) else None
