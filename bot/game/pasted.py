"""Parse Wordle results that people paste, and the daily recap of the official Wordle app."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from bot.game.errors import Refusal
from bot.game.marks import ABSENT, ELSEWHERE, RIGHT
from bot.game.messages import Plural
from bot.game.typed import fold

FIRST_WORDLE = date(2021, 6, 19)
MAX_TEXT = 4000
"""The longest message that Discord lets anyone send."""
WIDTH, LIMIT = 5, 6

_COLOURS = {
    "green": "🟩",
    "yellow": "🟨",
    "orange": "🟧",
    "blue": "🟦",
    "red": "🟥",
    "purple": "🟪",
    "brown": "🟫",
}
_REPLACEMENTS = {
    **{f":{colour}_square:": square for colour, square in _COLOURS.items()},
    # Slack has its own names for the squares.
    **{f":large_{colour}_square:": square for colour, square in _COLOURS.items()},
    ":black_large_square:": "⬛",
    ":white_large_square:": "⬜",
    ":tada:": "🎉",
    "||": "",
    "\\": "",
}
_REPLACEABLE = re.compile("|".join(map(re.escape, _REPLACEMENTS)))
_PALETTES = (
    {"🟩": RIGHT, "🟨": ELSEWHERE, "⬛": ABSENT, "⬜": ABSENT},
    {"🟧": RIGHT, "🟦": ELSEWHERE, "⬛": ABSENT, "⬜": ABSENT},
)
_SQUARE = "[🟩🟨🟧🟦🟥🟪🟫⬛⬜]"
_SQUARES = re.compile(f"{_SQUARE}+")
_SPACED_SQUARES = re.compile(f"(?<!{_SQUARE}){_SQUARE}(?: {_SQUARE}(?!{_SQUARE}))+")
_HEADING = re.compile(
    r"(?P<opened>\*{0,3})(?<![^\W_])(?<![a-z]-)wordle[ *_:–—-]{0,5}(?:#|no\.?|n°|nr\.?)? ?"
    r"(?P<number>\d{1,3}(?:[,.'’٬ ]\d{3}){1,2}|\d{1,7})(?!\d)[^\w/]{1,8}"
    r"(?P<score>\d{1,2}|x) ?/ ?(?P<limit>\d{1,2})(?!\d)(?P<stars> ?\*{1,4})?"
)
_QUOTE = re.compile(r"^>>>(?s:.*)|^>.*(?:\n+>(?!>>).*)*", re.M)
_LAST_WORD = re.compile(r"(?<![\w'’])([a-z]+) \Z")
_LONGEST_NAME = 30
_OTHER_GAMES = frozenset({"star", "unlimited", "anti", "reverse", "custom", "infinite"})
_ORDINARY_WORDS = frozenset(
    {"a", "the", "my", "our", "this", "today", "todays", "yesterdays", "daily", "nyt", "times"}
)
_RECENT_PUZZLES = 7
_RECAP_LINE = re.compile(r"^(?:\W|:crown:){0,8}([1-6x])/6\W{0,3}?:(.*)$", re.I | re.M)
_NO_WINNER = re.compile(r"\bno(?:body|[ -]one) (?:got|solved|guessed) yesterday", re.I)
_STREAK = re.compile(r"(?<![0-9,])([0-9][0-9,]{0,5})[ *-]{1,3}day streak", re.I)
_PLAIN_NAME = re.compile(r"(?<!<)@([^@<\n🌞]+)")
_MENTION = re.compile(r"<@!?([0-9]{1,19})>")


class NotAResult(Refusal):
    """The text does not look like a Wordle result at all."""


class BadResult(Refusal):
    """The text looks like a Wordle result, but is incomplete or impossible."""


@dataclass(frozen=True)
class Result:
    number: int
    won_in: int
    """The number of guesses that the win took, or 0 for a loss."""
    hard: bool = False


@dataclass(frozen=True)
class Recap:
    won_in: dict[int, int]
    """The number of guesses that each player took, or 0 for a loss, keyed by user id."""
    unlinked: tuple[str, ...]
    """The players whom the recap names without a mention, so that their user ids are unknown."""
    streak: int | None = None
    """The length of the group's streak in days, if the recap gives it."""


def wordle_on(day: date) -> int:
    return (day - FIRST_WORDLE).days


def date_of_wordle(number: int) -> date:
    return FIRST_WORDLE + timedelta(days=number)


def resembles_result(text: str) -> bool:
    """Return whether the text looks like a result of any such game, valid or not."""
    clean = _normalise(text[:MAX_TEXT])
    return bool(_HEADING.search(clean)) or len("".join(_SQUARES.findall(clean))) >= 2 * WIDTH


def read_result(text: str, latest: int) -> Result:
    """Parse one result. `latest` is the highest puzzle number released in any time zone."""
    if len(text) > MAX_TEXT:
        raise NotAResult(
            Plural(
                "That is too long for a result: the limit is {count} character.",
                "That is too long for a result: the limit is {count} characters.",
                MAX_TEXT,
            )
        )
    clean = _without_quoted_results(_normalise(text))
    headings = list(_HEADING.finditer(clean))
    if not headings:
        if _SQUARES.search(clean):
            raise NotAResult(
                "That looks like another game's grid, or a grid without its heading. "
                "A Wordle result starts like `Wordle 1,234 4/6`."
            )
        raise NotAResult("I see no Wordle result there. One starts like `Wordle 1,234 4/6`.")
    ends = [heading.start() for heading in headings[1:]] + [len(clean)]
    sections = [(each, clean[each.end() : end]) for each, end in zip(headings, ends, strict=True)]
    # Ignore a heading with no grid under it: the player is only talking about that score.
    with_grid = [section for section in sections if _grid_rows(section[1], 1)] or sections[:1]
    if len(with_grid) > 1:
        raise BadResult("That has more than one Wordle result. Send each in its own message.")
    heading, below = with_grid[0]
    _refuse_other_game(heading, text, latest)
    result = _read_heading(heading, latest)
    _check_grid(_read_marks(_grid_rows(below, result.won_in or LIMIT)), result.won_in)
    return result


def read_recap(text: str) -> Recap:
    text = text[:MAX_TEXT]
    scored = _RECAP_LINE.findall(text)
    if not scored and _NO_WINNER.search(text):
        return _read_recap_of_losses(text)
    if "yesterday" not in text.casefold() or not scored:
        raise NotAResult("That message from the Wordle app is not its recap of yesterday.")
    won_in: dict[int, int] = {}
    unlinked: list[str] = []
    for score, players in scored:
        for user_id in _mentioned(players):
            won_in.setdefault(user_id, int(score) if score.isdecimal() else 0)
        unlinked += filter(None, map(str.strip, _MENTION.sub("@", players).split("@")))
    streak = _STREAK.search(text)
    return Recap(won_in, tuple(unlinked), int(streak[1].replace(",", "")) if streak else None)


def _without_quoted_results(text: str) -> str:
    """Leave out each quotation that has a heading, because it is somebody else's result."""
    own = _QUOTE.sub(lambda quote: "" if _HEADING.search(quote[0]) else quote[0], text)
    if own != text and not (_HEADING.search(own) and _SQUARES.search(own)):
        raise NotAResult(
            "That result is quoted, so I can't tell whose it is. Paste your own without `>`."
        )
    return own


def _read_recap_of_losses(text: str) -> Recap:
    names = filter(None, map(str.strip, _PLAIN_NAME.findall(text)))
    return Recap(dict.fromkeys(_mentioned(text), 0), tuple(names))


def _mentioned(text: str) -> list[int]:
    return [user_id for user_id in map(int, _MENTION.findall(text)) if user_id < 2**63]


def _refuse_other_game(heading: re.Match[str], typed: str, latest: int) -> None:
    """Refuse a heading such as `Star Wordle 120 3/6`, but not chat such as `Tough Wordle …`.

    An unknown word is taken for a game's name if it has a capital letter, and the puzzle's number
    is not one of Wordle's latest.
    """
    start = heading.end("opened")
    before = _LAST_WORD.search(heading.string[max(0, start - _LONGEST_NAME) : start])
    if before is None or (word := before[1]) in _ORDINARY_WORDS:
        return
    capitalised = f"{word} wordle" not in " ".join(typed.replace("Wordle", "wordle").split())
    recent = 0 <= latest - _number_in(heading) <= _RECENT_PUZZLES
    if word in _OTHER_GAMES or (capitalised and not recent):
        raise NotAResult(
            "`{name} Wordle` looks like another game. If this is a Wordle result, start its line "
            "with `Wordle`.",
            name=word.title(),
        )


def _number_in(heading: re.Match[str]) -> int:
    return int(re.sub(r"\D", "", heading["number"]))


def _normalise(text: str) -> str:
    spelled = _REPLACEABLE.sub(lambda match: _REPLACEMENTS[match[0]], fold(text))
    return "\n".join(" ".join(line.split()) for line in spelled.splitlines())


def _read_heading(heading: re.Match[str], latest: int) -> Result:
    number = _number_in(heading)
    won_in = 0 if heading["score"] == "x" else int(heading["score"])
    if int(heading["limit"]) != LIMIT or not (heading["score"] == "x" or 1 <= won_in <= LIMIT):
        raise BadResult("That score is impossible. A Wordle score is 1/6 to 6/6, or X/6.")
    if number > latest:
        raise BadResult(
            "Wordle {number} isn't out yet: the latest is {latest}.", number=number, latest=latest
        )
    # A star after the score means hard mode, unless it only closes bold or italic text.
    stars = (heading["stars"] or "").count("*")
    return Result(number, won_in, hard=stars != len(heading["opened"]) and stars % 2 == 1)


def _grid_rows(text: str, expected: int) -> list[str]:
    """Return the rows of squares in the text.

    Other lines are skipped until `expected` rows have been found. After that, they end the grid.
    """
    rows: list[str] = []
    for line in filter(None, text.splitlines()):
        runs = _SQUARES.findall(_SPACED_SQUARES.sub(lambda match: match[0].replace(" ", ""), line))
        if whole := [run for run in runs if len(run) >= WIDTH or (run == line and len(run) > 3)]:
            rows += whole
        elif len(rows) >= expected:
            break
    return rows


def _read_marks(rows: list[str]) -> list[str]:
    if not rows:
        raise BadResult("That result has no grid of squares. Paste all of it.")
    used = set("".join(rows))
    palette = next((each for each in _PALETTES if used <= each.keys()), None)
    if palette is None or any(len(row) != WIDTH for row in rows):
        raise BadResult(
            "That is another game's grid. "
            "A Wordle grid has five squares in each row, and uses only Wordle's colours."
        )
    return ["".join(palette[square] for square in row) for row in rows]


def _check_grid(rows: list[str], won_in: int) -> None:
    solved = [turn for turn, row in enumerate(rows, 1) if set(row) == {RIGHT}]
    if len(rows) != (won_in or LIMIT):
        raise BadResult(
            "The rows disagree with the score: {score}/6 needs {needed}, but this grid has "
            "{found}.",
            score=won_in or "X",
            needed=won_in or LIMIT,
            found=len(rows),
        )
    if solved != ([won_in] if won_in else []):
        score = f"{won_in or 'X'}/6"
        if solved:
            raise BadResult(
                "The rows disagree with the score: it is {score}, but row {row} is solved.",
                score=score,
                row=solved[0],
            )
        raise BadResult(
            "The rows disagree with the score: it is {score}, but no row is solved.", score=score
        )
    if any(row.count(RIGHT) == WIDTH - 1 and ELSEWHERE in row for row in rows):
        raise BadResult(
            "That grid is impossible. "
            "When four letters are in the right place, the fifth can't belong elsewhere."
        )
