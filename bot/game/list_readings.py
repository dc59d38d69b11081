"""Which ways of splitting an upload are worth offering. The likeliest comes first."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from bot.game.list_layout import heading_rows
from bot.game.list_rows import DASH, MIXED, Reading, Shape, declarations, lines_of, rows_of
from bot.game.list_upload import Row, Upload

_LINES_SAMPLED, _CHARACTERS_SAMPLED = 200, 19_000
_ROWS_OF_A_LIST = 4
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_FIRST_SEPARATOR = re.compile(rf'(?:"[^"]*+")?[^"]*?(?:([,;\t|])|{DASH.pattern})')
_QUOTED = re.compile(r'"[^"]*+"')
_ANKI_MARKUP = re.compile(r"<br ?/?>|<div>|</[biu]>|&nbsp;|\[sound:")


def readings_of(upload: Upload, language_names: Mapping[str, str]) -> list[Reading]:
    """Return at least one reading. No two of them split the start of the upload alike."""
    if upload.sheets:
        sheets = [Reading(Shape.SHEET, sheet=number) for number in range(len(upload.sheets))]
        # A sheet of a few rows is probably a cover or a note.
        return sorted(sheets, key=lambda each: len(rows_of(upload, each)) < _ROWS_OF_A_LIST)
    lines = list(filter(str.strip, lines_of(upload.text)))[:_LINES_SAMPLED]
    sample = Upload("\n".join(lines)[:_CHARACTERS_SAMPLED])
    distinct: dict[tuple[tuple[str, ...], ...], Reading] = {}
    for reading in _candidates(sample, language_names):
        distinct.setdefault(tuple(tuple(row.filled) for row in rows_of(sample, reading)), reading)
    return list(distinct.values())


def _candidates(sample: Upload, language_names: Mapping[str, str]) -> Iterator[Reading]:
    lines = sample.text.split("\n")
    if declared := dict(declarations(lines)):
        named = declared.get("separator", "tab")
        separator = _SEPARATORS.get(named.strip().lower(), named)
        is_html = declared.get("html", "").strip() == "true" or "[sound:" in sample.text
        if separator in _SEPARATORS.values():
            yield Reading(Shape.HTML if is_html else Shape.COLUMNS, separator)
            return
    if separators := _separators(lines):
        readings = [
            Reading(shape, separator)
            for separator in separators
            for shape in _shapes(sample, separator, language_names)
        ]
        yield from _with_mixed_separators(sample.text, readings)
    else:
        whole, split = Reading(Shape.COLUMNS), Reading(Shape.WORDS, " ")
        if len(lines) > 1:
            yield whole
        else:
            yield from (split, whole) if len(lines[0].split()) > 2 else (whole, split)


def _with_mixed_separators(text: str, readings: list[Reading]) -> list[Reading]:
    """Someone who types a list may put a comma in one line and a dash in the next."""
    shape, separator, _ = readings[0]
    unquoted = _QUOTED.sub('""', text)
    differs = [_first_separator(line) not in (None, separator) for line in unquoted.split("\n")]
    if not any(differs) or separator == "\t" or shape is Shape.WORDS:
        return readings
    mixed = Reading(Shape.PAIRS, MIXED)
    is_typed = separator == "-" or f"{separator} " in unquoted
    # A first line that differs may be a title, such as `Spelling: week three`.
    return [mixed, *readings] if is_typed and any(differs[1:]) else [*readings, mixed]


def _first_separator(line: str) -> str | None:
    match = _FIRST_SEPARATOR.match(line.strip()[:500])
    return (match[1] or "-") if match else None


def _separators(lines: list[str]) -> list[str]:
    """Return the separator that most often ends a first cell, and any other on every line."""
    lines = [_QUOTED.sub('""', line.strip())[:500] for line in lines]
    votes = Counter(filter(None, map(_first_separator, lines)))
    # Nobody types a tab inside a word or a clue.
    if 2 * sum("\t" in line for line in lines) >= len(lines):
        return ["\t"]
    likeliest = sorted(votes, key=lambda each: (-votes[each], each == "-"))[:1]
    everywhere = [each for each in ",;|" if all(each in line for line in lines)]
    if all(DASH.search(line) for line in lines):
        everywhere.append("-")
    return list(dict.fromkeys(likeliest + everywhere))


def _shapes(sample: Upload, separator: str, language_names: Mapping[str, str]) -> list[Shape]:
    """Return the shapes that the text could have with this separator, the likeliest first."""
    if separator == "-":
        return [Shape.PAIRS]
    rows = rows_of(sample, Reading(Shape.COLUMNS, separator))
    above = heading_rows(rows, language_names)
    if above and len(rows[above - 1].filled) > 1:
        columns = len(rows[above - 1].cells)
        # Where a row is wider than a heading of two, its clue was split at its own commas.
        is_split = columns == 2 and any(len(row.filled) > 2 for row in rows)
        return [Shape.PAIRS, Shape.COLUMNS] if is_split else [Shape.COLUMNS]

    rows = rows[above:]
    widths = [len(row.cells) for row in rows]
    lines = sample.text.split("\n")
    is_wide = any(len(row.filled) > 2 for row in rows)
    # A spreadsheet puts no space after a separator, and gives every row the same width.
    is_typed = separator != "\t" and (
        f"{separator} " in _QUOTED.sub("", sample.text) or len(set(widths)) > 1
    )
    cards = len(re.findall(rf";[^;\n{separator}]++{separator}", _QUOTED.sub("", sample.text)))
    has_cards = separator in "\t," and cards > 0 and is_wide
    has_lone_lines = 1 in widths[1:] and max(widths) > 1
    likely = {
        Shape.HTML: separator == "\t" and bool(_ANKI_MARKUP.search(sample.text)),
        Shape.CARDS: has_cards and cards >= len(lines),
        Shape.WORDS: separator != "\t" and _is_bare_words(rows, is_typed=is_typed),
        Shape.WRAPPED: separator == "\t" and has_lone_lines and widths[0] == max(widths) == 2,
        Shape.PAIRS: is_typed and is_wide,
        Shape.COLUMNS: True,
    }
    possible = {
        Shape.CARDS: has_cards,
        Shape.PAIRS: is_wide and separator != "\t",
        Shape.WRAPPED: has_lone_lines,
        Shape.WORDS: all(len(cell.split()) <= 2 for row in rows for cell in row.cells),
    }
    return [shape for group in (likely, possible) for shape, fits in group.items() if fits]


def _is_bare_words(rows: list[Row], *, is_typed: bool) -> bool:
    """Tell `pizza, ice cream, pasta` from a word and its clue, and from a table."""
    cells = [cell for row in rows for cell in row.filled]
    single_words = sum(" " not in cell for cell in cells)
    if len(rows) == 1:
        return 2 * single_words > len(cells) or len(cells) > 4
    is_wide = any(len(row.filled) > 2 for row in rows)
    later_phrases = sum(" " in cell for row in rows for cell in row.filled[1:])
    return is_typed and is_wide and 3 * later_phrases < len(cells) - len(rows)
