"""Parse the rows that a player types or pastes to describe a game to the solver."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.game.errors import Refusal
from bot.game.marks import ABSENT, ELSEWHERE, RIGHT, Row
from bot.game.messages import Message, Plural
from bot.game.rules import Rules

MAX_TEXT = 2000
MAX_ROWS = 20
MAX_ROW_TEXT = 200

_WORD_CODE = Rules()
_SQUARES = {
    RIGHT: ("g", "🟩", "🟧", ":green_square:", ":orange_square:"),
    ELSEWHERE: ("y", "🟨", "🟦", ":yellow_square:", ":blue_square:"),
    ABSENT: ("b", "⬛", "⬜", ":black_large_square:", ":white_large_square:"),
}
_MARK_FOR_SYMBOL = {symbol: kind for kind, symbols in _SQUARES.items() for symbol in symbols}
_MARK = re.compile("|".join(_MARK_FOR_SYMBOL))
_ANY_SQUARE = "|".join(symbol for symbol in _MARK_FOR_SYMBOL if not symbol.isalpha())
_WORD = r"[^\W\d_]{3,}"
_SQUARE_ROW = rf"(?:(?:{_ANY_SQUARE}) ?)+"

# These forms are tried in order. Marks written as letters need a space or `=` after the word, but
# squares and counts do not. Only squares may come before the word.
_ROW_FORMS = [
    re.compile(r"(?P<code>[^=]+)=(?P<marks>[^=]+)"),
    re.compile(r"(?P<code>\D+)(?P<marks>\d(?:[ /+-]*\d)?)"),
    re.compile(r"(?P<code>.+) (?P<marks>[gyb]{2,})"),
    # The word stops at the first square. Trying each later square too would take quadratic time.
    re.compile(rf"(?P<code>(?:(?!{_ANY_SQUARE}).)+)(?P<marks>{_SQUARE_ROW})"),
    re.compile(rf"(?P<marks>{_SQUARE_ROW})(?P<code>.+)"),
    re.compile(r"(?P<code>\S+) (?P<marks>.+)"),
]
# This matches the first of several rows on one line with no commas: `crane bybbg moist bbgby`.
_FIRST_OF_SEVERAL = re.compile(
    rf"({_WORD}(?: ?= ?| )(?:(?:{_MARK.pattern}){{3,}}|\d(?:[ /+-]?\d)?)) (?={_WORD}[ =])"
)


class BadClue(Refusal):
    """The clues cannot be read. The message never quotes what was typed, so it is safe to show."""


def check_text_length(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise BadClue(
            Plural(
                "Those clues are too long. Use at most {count} character.",
                "Those clues are too long. Use at most {count} characters.",
                MAX_TEXT,
            )
        )


def read_clues(text: str, rules: Rules = _WORD_CODE, *, first: int = 1) -> tuple[Row, ...]:
    """Parse text such as `crane BYBBG, moist=⬛⬛🟩⬛🟨` into rows.

    The rows decide the word length, and their words need not be in the word list. Error messages
    number the rows starting from `first`.
    """
    check_text_length(text)
    lines = list(_split_rows(rules.language.fold(text)))
    if len(lines) > MAX_ROWS:
        raise BadClue(
            Plural(
                "That is {count} row. Give at most {limit}.",
                "That is {count} rows. Give at most {limit}.",
                len(lines),
                limit=MAX_ROWS,
            )
        )
    rows: list[Row] = []
    for number, line in enumerate(lines, start=first):
        try:
            rows.append(_read_row(line, rules))
        except Refusal as problem:
            raise BadClue("Row {row}: {problem}", row=number, problem=problem.message) from None
        if len(rows[-1].guess) != len(rows[0].guess):
            raise _lengths_differ(rules, number, len(rows[-1].guess), first, len(rows[0].guess))
    return tuple(rows)


def how_to_write(rules: Rules) -> str:
    """Return a sentence that tells the player how to write a row under these rules."""
    return str(_row_help(rules))


def _row_help(rules: Rules) -> Message:
    if rules.positional:
        return Message(
            "Write a word and its marks, such as `crane BYBBG` (G right place, Y elsewhere, B "
            "absent), with commas between rows."
        )
    if _counts_per_row(rules) == 1:
        return Message("Write a word and how many letters it shares, such as `crane 2`.")
    if rules.uses_words:
        return Message(
            "Write a word and how many letters are in the right place and elsewhere, such as "
            "`rain 1 2`."
        )
    return Message(
        "Write a code and how many pegs are in the right place and elsewhere, such as `{example} "
        "1 2`.",
        example=rules.alphabet[:4],
    )


def _wrong_length(rules: Rules, found: int) -> BadClue:
    game = Message(rules.title)
    low, high = min(rules.allowed_lengths), max(rules.allowed_lengths)
    if not rules.uses_words:
        return BadClue(
            Plural(
                "{game} is played with {low} to {count} peg, not {found}.",
                "{game} is played with {low} to {count} pegs, not {found}.",
                high,
                low=low,
                game=game,
                found=found,
            )
        )
    if low == high:
        return BadClue(
            Plural(
                "{game} is played with {count} letter, not {found}.",
                "{game} is played with {count} letters, not {found}.",
                low,
                game=game,
                found=found,
            )
        )
    return BadClue(
        Plural(
            "{game} is played with {low} to {count} letter, not {found}.",
            "{game} is played with {low} to {count} letters, not {found}.",
            high,
            low=low,
            game=game,
            found=found,
        )
    )


def _lengths_differ(rules: Rules, row: int, found: int, first: int, length: int) -> BadClue:
    values = {"row": row, "first": first, "length": length}
    if rules.uses_words:
        return BadClue(
            Plural(
                "Row {row} has {count} letter, but row {first} has {length}.",
                "Row {row} has {count} letters, but row {first} has {length}.",
                found,
                **values,
            )
        )
    return BadClue(
        Plural(
            "Row {row} has {count} peg, but row {first} has {length}.",
            "Row {row} has {count} pegs, but row {first} has {length}.",
            found,
            **values,
        )
    )


def _split_rows(text: str) -> Iterator[str]:
    """Yield the text of each row, with single spaces."""
    for piece in re.split(r"[,;\r\n]", text):
        line = " ".join(piece.split()).strip(" .|`*\"'")
        start = 0
        while row := _FIRST_OF_SEVERAL.match(line, start):
            yield row[1]
            start = row.end()
        if line:
            yield line[start:]


def counts_in(row: Row, rules: Rules) -> str:
    """Describe a row's counts in words, because G, Y and B could be mistaken for peg colours."""
    right, elsewhere = row.marks.count(RIGHT), row.marks.count(ELSEWHERE)
    if _counts_per_row(rules) == 1:
        return f"{right + elsewhere} shared"
    return f"{right} in place, {elsewhere} elsewhere"


def _read_row(line: str, rules: Rules) -> Row:
    if len(line) > MAX_ROW_TEXT:
        raise BadClue("That is too long for one row. {advice}", advice=_row_help(rules))
    match = next(filter(None, (form.fullmatch(line) for form in _ROW_FORMS)), None)
    if match is None:
        raise BadClue(_row_help(rules))
    try:
        code = rules.read(match["code"])
    except Refusal:
        if rules.uses_words and match["code"].strip().isalpha():
            raise BadClue(
                "That word has a letter that {language} lacks. Set the language option.",
                language=rules.language,
            ) from None
        raise BadClue(_row_help(rules)) from None
    # The number of marks says whether a typed UE is two letters or stands for one.
    marked = len(_MARK.findall(match["marks"]))
    code = next((each for each in rules.language.readings(code) if len(each) == marked), code)
    if len(code) not in rules.allowed_lengths:
        raise _wrong_length(rules, len(code))
    if unknown := sorted(set(code) - set(rules.alphabet)):
        raise BadClue("This game has no {letter}.", letter=rules.upper(unknown[0]))
    marks = _read_marks(match["marks"].replace(" ", ""), replace(rules, length=len(code)))
    return Row(code, marks)


def _read_marks(text: str, rules: Rules) -> str:
    if not rules.positional and re.fullmatch(r"[0-9]([/+-]?[0-9])?", text):
        return _read_counts([int(each) for each in text if each.isdigit()], rules)
    if _MARK.sub("", text):
        raise BadClue(_row_help(rules))
    marks = "".join(_MARK_FOR_SYMBOL[symbol] for symbol in _MARK.findall(text))
    if len(marks) != rules.length:
        if rules.uses_words:
            raise BadClue(
                Plural(
                    "{count} letter needs {count} mark, not {found}.",
                    "{count} letters need {count} marks, not {found}.",
                    rules.length,
                    found=len(marks),
                )
            )
        raise BadClue(
            Plural(
                "{count} peg needs {count} mark, not {found}.",
                "{count} pegs need {count} marks, not {found}.",
                rules.length,
                found=len(marks),
            )
        )
    return rules.reveal(marks)


def _read_counts(counts: list[int], rules: Rules) -> str:
    if len(counts) != _counts_per_row(rules):
        raise BadClue(_row_help(rules))
    if sum(counts) > rules.length:
        if rules.uses_words:
            raise BadClue(
                Plural(
                    "That counts {count} letter, but there are only {length}.",
                    "That counts {count} letters, but there are only {length}.",
                    sum(counts),
                    length=rules.length,
                )
            )
        raise BadClue(
            Plural(
                "That counts {count} peg, but there are only {length}.",
                "That counts {count} pegs, but there are only {length}.",
                sum(counts),
                length=rules.length,
            )
        )
    right, elsewhere = [0, *counts][-2:]
    return rules.reveal((RIGHT * right + ELSEWHERE * elsewhere).ljust(rules.length, ABSENT))


def _counts_per_row(rules: Rules) -> int:
    """Return 2 if right and wrong places are counted separately, or 1 if not, as in Jotto."""
    right, elsewhere = (kind.ljust(rules.length, ABSENT) for kind in (RIGHT, ELSEWHERE))
    return 1 if rules.reveal(right) == rules.reveal(elsewhere) else 2
