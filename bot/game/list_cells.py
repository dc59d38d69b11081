"""The text of one cell of a list, on its way from or to a spreadsheet or a flashcard."""

import html
import re

_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")
_MONTH = r"(?:jan|feb|mar|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
# A spreadsheet reads these as a formula, a truth value, or a number, date or time.
_NOT_TEXT = re.compile(
    r"'*+(?:[^\w\"“„‘’«(\[¿¡]|(?:true|false|\(?\d[\d\We]*+(?:[ap]m)?"
    rf"|\d\d?\W++{_MONTH}[\d\W]*+|{_MONTH}\W++\d[\d\W]*+)$)",
    re.I,
)
_HIDDEN_ON_CARD = re.compile(r"\[sound:[^\[\]]*+\]|<(style|script)\b[^<]*+</\1>|<!--[^<]*?-->")
_LINE_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|hr)\b[^<>]*+>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]*+>", re.I)
_NOTE = re.compile(r"(?<=\w) \([^()]*+\)$")
_CLOZE = re.compile(r"\{\{c\d++::[^{}]*+\}\}")


def tidy(cell: str) -> str:
    """Put a cell on one line, with single spaces and no control characters."""
    return " ".join(_CONTROLS.sub("", cell).split())


def without_note(cell: str) -> str:
    """Leave out a note in brackets after a word, as in `der Hund (m)`."""
    return _NOTE.sub("", cell)


def protect(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would not keep as text."""
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell


def unprotect(cell: str) -> str:
    """Undo `protect`. An apostrophe that it would not have added stays, as in `'90s band`."""
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell) else cell


def card_as_text(field: str) -> str:
    """Return the text of an Anki field, without its HTML and sounds. A cloze becomes a gap."""
    visible = _CLOZE.sub("…", _HIDDEN_ON_CARD.sub("", field))
    # Python refuses to convert a character reference that has thousands of digits.
    visible = re.sub(r"&#\d{8,}", "", visible)
    return html.unescape(_TAG.sub("", _LINE_BREAK.sub(" ", visible)))
