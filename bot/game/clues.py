"""Reading the rows of a game played anywhere, as people type or paste them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.game.errors import Refusal
from bot.game.marks import ABSENT, ELSEWHERE, RIGHT, Row
from bot.game.rules import Rules
from bot.game.typed import fold

MAX_TEXT = 2000
MAX_ROWS = 20
MAX_ROW_TEXT = 200

_WORD_CODE = Rules()
_SQUARES = {
    RIGHT: ("g", "🟩", "🟧", ":green_square:", ":orange_square:"),
    ELSEWHERE: ("y", "🟨", "🟦", ":yellow_square:", ":blue_square:"),
    ABSENT: ("b", "⬛", "⬜", ":black_large_square:", ":white_large_square:"),
}
_KINDS = {symbol: kind for kind, symbols in _SQUARES.items() for symbol in symbols}
_MARK = re.compile("|".join(_KINDS))
_DRAWN = "|".join(symbol for symbol in _KINDS if not symbol.isalpha())
_SQUARE_ROW = rf"(?:(?:{_DRAWN}) ?)+"

# Tried in order. Only squares and counts may touch their word, and only squares may come first.
_ROW_FORMS = [
    re.compile(r"(?P<code>[^=]+)=(?P<marks>[^=]+)"),
    re.compile(r"(?P<code>\D+)(?P<marks>\d(?:[ /+-]*\d)?)"),
    re.compile(r"(?P<code>.+) (?P<marks>[gyb]{2,})"),
    re.compile(rf"(?P<code>.+?)(?P<marks>{_SQUARE_ROW})"),
    re.compile(rf"(?P<marks>{_SQUARE_ROW})(?P<code>.+)"),
    re.compile(r"(?P<code>\S+) (?P<marks>.+)"),
]
# A row at the start of a line that goes on with another, its comma left out.
_FIRST_OF_SEVERAL = re.compile(
    rf"([a-z]{{3,}}(?: ?= ?| )(?:(?:{_MARK.pattern}){{3,}}|\d(?:[ /+-]?\d)?)) (?=[a-z]{{3,}}[ =])"
)


class BadClue(Refusal):
    """Clues that cannot be read. The message repeats nothing that was typed."""


def read_clues(text: str, rules: Rules = _WORD_CODE, *, first: int = 1) -> tuple[Row, ...]:
    """The rows in `crane BYBBG, moist=⬛⬛🟩⬛🟨`, numbered from `first` in a refusal.

    They set the length, and their words need not be listed.
    """
    if len(text) > MAX_TEXT:
        raise BadClue(f"Those clues are too long: the most is {MAX_TEXT:,} characters.")
    lines = list(_lines(text))
    if len(lines) > MAX_ROWS:
        raise BadClue(f"That is {len(lines)} rows: the most is {MAX_ROWS}.")
    rows: list[Row] = []
    for number, line in enumerate(lines, start=first):
        try:
            rows.append(_read_row(line, rules))
        except Refusal as problem:
            raise BadClue(f"Row {number}: {problem}") from None
        if len(rows[-1].guess) != len(rows[0].guess):
            raise BadClue(
                f"Row {number} has {len(rows[-1].guess)} {rules.unit}, "
                f"but row {first} has {len(rows[0].guess)}."
            )
    return tuple(rows)


def how_to_write(rules: Rules) -> str:
    """One sentence on the form of a row."""
    if rules.positional:
        return (
            "Write a word and its marks, such as `crane BYBBG` (G right place, Y elsewhere, "
            "B absent), with commas between rows."
        )
    if _counts_taken(rules) == 1:
        return f"Write a {rules.noun} and how many {rules.unit} it shares, such as `crane 2`."
    example = "rain" if set("rain") <= set(rules.alphabet) else rules.alphabet[:4]
    return (
        f"Write a {rules.noun} and how many {rules.unit} are in the right place and elsewhere, "
        f"such as `{example} 1 2`."
    )


def _lines(text: str) -> Iterator[str]:
    """Each row's text, in lower case with single spaces."""
    for piece in re.split(r"[,;\r\n]", fold(text)):
        line = " ".join(piece.split()).strip(" .|`*\"'")
        while row := _FIRST_OF_SEVERAL.match(line):
            yield row[1]
            line = line[row.end() :]
        if line:
            yield line


def counts_in(row: Row, rules: Rules) -> str:
    """A row's counts in words, since G, Y and B could be taken for pegs."""
    right, elsewhere = row.marks.count(RIGHT), row.marks.count(ELSEWHERE)
    if _counts_taken(rules) == 1:
        return f"{right + elsewhere} shared"
    return f"{right} in place, {elsewhere} elsewhere"


def _read_row(line: str, rules: Rules) -> Row:
    if len(line) > MAX_ROW_TEXT:
        raise BadClue(f"That is too long for one row. {how_to_write(rules)}")
    match = next(filter(None, (form.fullmatch(line) for form in _ROW_FORMS)), None)
    if match is None:
        raise BadClue(how_to_write(rules))
    try:
        code = rules.read(match["code"])
    except Refusal:
        raise BadClue(how_to_write(rules)) from None
    if len(code) not in rules.lengths:
        raise BadClue(f"{rules.title} is played with {rules.sizes()}, not {len(code)}.")
    if strangers := sorted(set(code) - set(rules.alphabet)):
        raise BadClue(f"This game has no {strangers[0].upper()}.")
    marks = _read_marks(match["marks"].replace(" ", ""), replace(rules, length=len(code)))
    return Row(code, marks)


def _read_marks(text: str, rules: Rules) -> str:
    if not rules.positional and re.fullmatch(r"[0-9]([/+-]?[0-9])?", text):
        return _read_counts([int(each) for each in text if each.isdigit()], rules)
    if _MARK.sub("", text):
        raise BadClue(how_to_write(rules))
    marks = "".join(_KINDS[symbol] for symbol in _MARK.findall(text))
    if len(marks) != rules.length:
        raise BadClue(f"{rules.length} {rules.unit} need {rules.length} marks, not {len(marks)}.")
    return rules.reveal(marks)


def _read_counts(counts: list[int], rules: Rules) -> str:
    if len(counts) != _counts_taken(rules):
        raise BadClue(how_to_write(rules))
    if sum(counts) > rules.length:
        raise BadClue(f"That counts {sum(counts)} {rules.unit}, of only {rules.length}.")
    right, elsewhere = [0, *counts][-2:]
    return rules.reveal((RIGHT * right + ELSEWHERE * elsewhere).ljust(rules.length, ABSENT))


def _counts_taken(rules: Rules) -> int:
    """Two where the feedback tells a right place from a wrong one, and otherwise one."""
    right, elsewhere = (kind.ljust(rules.length, ABSENT) for kind in (RIGHT, ELSEWHERE))
    return 1 if rules.reveal(right) == rules.reveal(elsewhere) else 2
