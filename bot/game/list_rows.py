"""The ways in which an upload can be split into rows and cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from bot.game.errors import Refusal
from bot.game.list_cells import card_as_text, tidy
from bot.game.list_upload import Row, Upload
from bot.game.messages import Plural

MAX_ENTRIES = 20_000
"""This leaves room for a full list in which every other entry is skipped."""
DASH = re.compile(r": | [-–—=] |(?<=\w)(?:[-–] |[:=—](?![/\d]|$))")
"""People type one of these between a word and its clue. As a separator, it is named by `-`."""
MIXED = ""
"""As a separator, this stands for whichever one comes first in each line."""
_PAIR_SPLITTERS = {"-": DASH, MIXED: re.compile(rf"[,;\t|]|{DASH.pattern}")}
_LINES_IN_A_CELL = 30
_DECLARATION = re.compile(
    r"#(separator|html|tags|columns|deck|notetype|if matches|\w+ column):(.*)|\"?(sep)=(.)\"?\W*"
)
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


class BadList(Refusal):
    """The list as a whole cannot be used. The message names the cause."""


class Shape(Enum):
    COLUMNS = auto()
    """Each separator starts a new column, as in a CSV file."""
    PAIRS = auto()
    """The first separator ends the word, and the rest of the line is its clue."""
    WRAPPED = auto()
    """A line with no separator continues the clue above it, as in Quizlet's export."""
    CARDS = auto()
    """Semicolons stand between the cards, which Quizlet offers instead of new lines."""
    HTML = auto()
    """The columns hold HTML, as in Anki's export."""
    WORDS = auto()
    """Every cell is an entry, and there are no clues."""
    SHEET = auto()


class Reading(NamedTuple):
    shape: Shape
    separator: str = ","
    sheet: int = 0


def check_rows(count: int) -> None:
    if count > MAX_ENTRIES:
        raise BadList(
            Plural(
                "That has over {count} entry. Split it into smaller lists.",
                "That has over {count} entries. Split it into smaller lists.",
                MAX_ENTRIES,
            )
        )


def lines_of(text: str) -> list[str]:
    text = re.sub(r"\r\n?", "\n", text.replace("\0", "").lstrip("\ufeff"))
    return _CODE_FENCE.sub("", text).split("\n")


def declarations(lines: Iterable[str]) -> list[tuple[str, str]]:
    """Return what the first lines declare, like Anki's `#html:true` or Excel's `sep=;`."""
    found = []
    for line in lines:
        if not (match := _DECLARATION.fullmatch(line)):
            break
        found.append((match[1], match[2]) if match[1] else ("separator", match[4]))
    return found


def rows_of(upload: Upload, reading: Reading) -> list[Row]:
    """Return the rows that have something in them, each with the number of its first line."""
    if reading.shape is Shape.SHEET:
        return upload.sheets[reading.sheet].rows
    lines = lines_of(upload.text)
    declared = declarations(lines)
    lines[: len(declared)] = [""] * len(declared)
    # Anki names the columns that hold a note's id, type, deck and tags.
    hidden = {value.strip() for name, value in declared if name.endswith(" column")}
    rows = (
        Row(line, ["" if str(n) in hidden else tidy(cell) for n, cell in enumerate(cells, 1)])
        for line, cells in _split(lines, reading)
        if any(cells)
    )
    found = list(islice((row for row in rows if any(row.cells)), MAX_ENTRIES + 1))
    check_rows(len(found))
    return found


def _split(lines: list[str], reading: Reading) -> Iterator[Row]:
    separator = reading.separator
    match reading.shape:
        case Shape.PAIRS:
            for line, text in enumerate(lines, 1):
                yield Row(line, _pair(text, separator))
        case Shape.WRAPPED:
            yield from _wrapped(lines, separator)
        case Shape.CARDS:
            # A semicolon that no term follows is part of a definition.
            between_cards = re.compile(rf";(?=[^;{separator}]*+{separator})")
            for card in _wrapped(lines, separator):
                for text in between_cards.split(separator.join(card.cells).rstrip("; ")):
                    yield Row(card.line, _pair(text, separator))
        case Shape.WORDS:
            for line, text in enumerate(lines, 1):
                words = text.split() if separator == " " else re.split("[,;\t|]", text)
                yield from (Row(line, [word]) for word in words)
        case Shape.HTML:
            for line, cells in _records(lines, separator):
                yield Row(line, [card_as_text(cell) for cell in cells])
        case _:
            yield from _records(lines, separator)


def _records(lines: list[str], separator: str) -> Iterator[Row]:
    """Read CSV. Where a line's quotation marks break its rules, they are part of the text."""
    at = 0
    while at < len(lines):
        cells, used = lines[at].split(separator), 1
        if '"' in lines[at]:
            ahead = (f"{line.rstrip(' ')}\n" for line in lines[at : at + _LINES_IN_A_CELL])
            reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                cells, used = next(reader), reader.line_num
            except csv.Error:
                cells = [_unquoted(cell) for cell in cells]
        yield Row(at + 1, cells)
        at += used


def _pair(text: str, separator: str) -> list[str]:
    splitter = _PAIR_SPLITTERS.get(separator)
    parts = splitter.split(text, 1) if splitter else text.rstrip(separator).split(separator, 1)
    return [_unquoted(part) for part in parts]


def _wrapped(lines: list[str], separator: str) -> Iterator[Row]:
    cards: list[Row] = []
    for line, text in enumerate(lines, 1):
        if cards and separator not in text and len(cards[-1].cells) > 1:
            cards[-1].cells.append(text)
        else:
            cards.append(Row(line, text.split(separator, 1)))
    for line, (word, *clue) in cards:
        yield Row(line, [word, " ".join(clue)])


def _unquoted(cell: str) -> str:
    quoted = re.fullmatch(r'\s*+"((?:[^"]|"")*+)"\s*+', cell)
    return quoted[1].replace('""', '"') if quoted else cell
