"""Writing a CSV file in which users' text stays text."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO


def as_text(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would read as a formula or a value."""
    is_value = cell.casefold() in ("true", "false") or (cell and not cell[0].isalpha())
    return f"'{cell}" if is_value else cell


def csv_file(rows: Iterable[Sequence[object]]) -> bytes:
    """Every text is quoted, in case semicolons separate cells. Excel needs the byte order mark."""
    text = StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig")
