"""Split a word list, as people save or paste one, into its words and their clues."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import islice
from typing import NamedTuple, TypeVar

from bot.game.errors import Refusal
from bot.game.typed import fold

T = TypeVar("T")

MAX_ENTRIES = 20_000
"""This leaves room for a full list in which every other entry is skipped."""
_LINES_SAMPLED, _ROWS_ABOVE_HEADING, _LINES_IN_A_CELL = 200, 10, 10
_WORD_HEADINGS = re.compile(
    r"(?:secret|vocab\w*|spelling|key)? ?(?:words?|terms?|answers?)|secrets?|vocab\w*"
    r"|palabras?|palavras?|mots?|worte?r?|begriff|parol[ae]|woord(?:en)?|ord|słow[oa]|слов[оа]|kelime"
)
_CLUE_HEADINGS = re.compile(
    r"(?:clue|hint|definition|meaning|description|translation|pista|dica|indice)s?"
    r"|definicion|definicao|significado|hinweis|bedeutung"
)
# A dash or a colon with a space after it separates a word from its clue, as a comma would.
_TYPED_SEPARATOR = re.compile(r": | [-–—=] ")
_SEPARATOR = re.compile(rf"[,;\t|]|{_TYPED_SEPARATOR.pattern}")
_FIRST_SEPARATOR = re.compile(rf'\s*+(?:"[^"]*+")?[^"]*?({_SEPARATOR.pattern})')
# These are a code block's fences, a terminal's colour codes, and the padding of some exports.
_NOISE = re.compile(r"^```\w*$|\x1b\[[\d;]*m|\x00", re.MULTILINE)
_LIST_MARKER = re.compile(r"^(?:\d+[.)]|[-*•]) +")


class BadList(Refusal):
    """The list as a whole cannot be used. The message names the cause."""


class RawEntry(NamedTuple):
    line: int
    word: str
    clue: str = ""
    is_heading: bool = False


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def split_list(text: str) -> list[RawEntry]:
    """Return each word as it was typed, with its line and its clue."""
    text = _NOISE.sub("", re.sub(r"\r\n?", "\n", text))
    separator = _separator_of(text)
    rows = _at_most(MAX_ENTRIES, _rows(text, separator))
    joint = ", " if separator == "\t" else f"{separator} " if len(separator) == 1 else separator
    return _at_most(MAX_ENTRIES, _entries(rows, joint))


def _at_most(most: int, items: Iterator[T]) -> list[T]:
    found = list(islice(items, most + 1))
    if len(found) > most:
        raise BadList("That has over {most} entries. Split it into smaller lists.", most=most)
    return found


def _separator_of(text: str) -> str:
    """Take the separator that most often ends a line's first cell. A clue may hold the others."""
    lines = islice(filter(str.strip, text.split("\n")), _LINES_SAMPLED)
    found = Counter(match[1] for line in lines if (match := _FIRST_SEPARATOR.match(line[:200])))
    return max(found, key=lambda each: (found[each], len(each) == 1), default=",")


def _rows(text: str, separator: str) -> Iterator[_Row]:
    if len(separator) > 1:
        lines = text.replace("\t", " ").split("\n")
        text, separator = "\n".join(_TYPED_SEPARATOR.sub("\t", each, 1) for each in lines), "\t"
    unbalanced = text.count('"') % 2
    reader, line = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            row = _Row(line, [" ".join(cell.split()) for cell in cells])
            if reader.line_num > line + (0 if unbalanced else _LINES_IN_A_CELL):
                raise csv.Error
            # Excel names the separator on a line of its own.
            if row.filled and not row.filled[0].startswith("sep="):
                yield row
            line = reader.line_num + 1
    except csv.Error:
        raise BadList(
            "Line {line} is far too long, or has a quotation mark that is never closed.",
            line=str(line),
        ) from None


def _entries(rows: Sequence[_Row], joint: str) -> Iterator[RawEntry]:
    for place, row in enumerate(rows[:_ROWS_ABOVE_HEADING]):
        if _is_heading(row, is_first=place == 0 and len(rows) > 1):
            # A lone WORD is reported too, in case it was meant as one of the words.
            above = rows[: place + (len(row.filled) == 1)]
            yield from (RawEntry(each.line, each.filled[0], is_heading=True) for each in above)
            yield from _under_heading(row, rows[place + 1 :], joint)
            return
    yield from _entries_without_heading(rows, joint)


def _entries_without_heading(rows: Sequence[_Row], joint: str) -> Iterator[RawEntry]:
    has_clues = _has_clues(rows)
    # A clue may have been split at its own commas, unless every row has the same further columns.
    is_table = len(rows) > 2 and len({len(row.cells) for row in rows}) == 1
    for row in rows:
        first, *others = row.filled
        if first.endswith(":") and not others:
            yield RawEntry(row.line, first, is_heading=True)
        elif has_clues:
            yield RawEntry(
                row.line,
                _LIST_MARKER.sub("", first),
                joint.join(others[:1] if is_table else others),
            )
        elif len(rows) == 1 and not others:
            yield from (RawEntry(row.line, word) for word in first.split())
        else:
            words = (part.strip() for cell in row.filled for part in re.split("[,;\t]", cell))
            yield from (RawEntry(row.line, _LIST_MARKER.sub("", each)) for each in words if each)


def _column(row: _Row, headings: re.Pattern[str]) -> int | None:
    names = (fold(cell[:30]).strip(":") for cell in row.cells)
    return next((place for place, name in enumerate(names) if headings.fullmatch(name)), None)


def _is_heading(row: _Row, *, is_first: bool) -> bool:
    """WORD by itself may be one of the words, so it is a heading only at the very top."""
    alone = is_first and len(row.filled) == 1
    return _column(row, _WORD_HEADINGS) is not None and (
        alone or _column(row, _CLUE_HEADINGS) is not None
    )


def _under_heading(heading: _Row, rows: Sequence[_Row], joint: str) -> Iterator[RawEntry]:
    word_at, clue_at = _column(heading, _WORD_HEADINGS), _column(heading, _CLUE_HEADINGS)
    assert word_at is not None
    if clue_at is None:
        yield from _entries_without_heading(rows, joint)
        return
    # A clue in the last column may have been split at separators of its own.
    clue_end = None if clue_at == len(heading.cells) - 1 else clue_at + 1
    for line, cells in rows:
        clue = joint.join(filter(None, cells[clue_at:clue_end]))
        yield RawEntry(line, "".join(cells[word_at : word_at + 1]), clue)


def _has_clues(rows: Sequence[_Row]) -> bool:
    """Tell rows of a word and its clue from rows of several words."""
    several = [row for row in rows if len(row.filled) > 1]
    phrases = sum(any(" " in cell for cell in row.filled[1:2]) for row in several)
    if 2 * phrases >= len(several):
        return bool(several)
    if 2 * len(several) >= len(rows) > 1 and all(len(row.filled) == 2 for row in several):
        raise BadList(
            "Line {line} could be two words, or a word and its clue. For clues, add the heading "
            "`word,clue` as the first line. Otherwise put one word on each line.",
            line=str(several[0].line),
        )
    return False
