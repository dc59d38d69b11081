"""A board as the page gets it.

It is made from a `Board` alone, so it can hold nothing that its viewer may not see. It also says
all that follows from the rules, so that the page needs none. static/types.d.ts has its shape.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import orjson

from bot.game.hard import Demands
from bot.game.jotto import Jotto
from bot.game.marks import ABSENT, ELSEWHERE, RIGHT, Row
from bot.game.messages import N_
from bot.game.phrases import LETTER
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, pgettext
from bot.model.games import Mode
from bot.services.play.boards import Board
from bot.web import game_names, keyboards
from bot.web.outcomes import outcome_json
from bot.wording.hints import still_fit
from bot.wording.names import translated_name

_MARKED_LETTERS = {
    RIGHT: N_("{letter} right"),
    ELSEWHERE: N_("{letter} elsewhere"),
    ABSENT: N_("{letter} absent"),
}


def to_json(content: object) -> str:
    return orjson.dumps(content, option=orjson.OPT_NON_STR_KEYS).decode()


def board_json(board: Board) -> dict[str, Any]:
    rules = board.rules
    keyboard = keyboards.keyboard(rules)
    # A match's round is a race with no card, results or invitation of its own.
    round_ = board.challenge.match if board.challenge else None
    challenge = None if round_ else board.challenge
    clues = (each.clue for each in (board.challenge, board.origin) if each and each.clue)
    return {
        **summary_json(board),
        "status": board.status,
        "stage": board.stage,
        "assisted": board.assisted,
        "challenge": challenge.id if challenge else None,
        "allows_guests": bool(challenge and challenge.allows_guests),
        "match": {"id": round_.match_id, "round": round_.number} if round_ else None,
        "homework": board.homework.assignment_id if board.homework else None,
        "has_solver": not rules.is_phrase_or_long,
        "in_game_channel": board.in_game_channel,
        "clue": next(clues, None),
        "notes": list(_notes(board)),
        "rules": rules_json(rules),
        "rows": [
            {
                "guess": row.guess,
                "marks": row.marks,
                "author": translated_name(author) if board.shared else None,
            }
            for row, author in zip(board.rows, board.authors, strict=True)
        ],
        "grids": [_grid(board, rows) for rows in rules.rows_by_board(board.rows)],
        "given": board.given,
        "separators": _separators(rules.shape),
        "keyboard": keyboard,
        **keyboards.typing_json(rules),
        "outcome": None if board.open else outcome_json(board),
    }


def summary_json(board: Board) -> dict[str, Any]:
    """As much as a list of games needs."""
    rules, title = board.rules, game_names.title(board)
    variant = gettext(rules.title)
    names_variant = rules.name == Rules.name or title == variant
    facts = ([] if names_variant else [variant]) + game_names.facts(rules)
    if step := board.homework:
        facts.insert(0, gettext("word {number} of {total}", number=step.number, total=step.total))
    return {
        "id": board.id,
        "mode": board.mode,
        "open": board.open,
        "daily": board.daily,
        "title": title,
        "facts": facts,
        "progress": game_names.progress(board),
    }


def rules_json(rules: Rules) -> dict[str, Any]:
    return {
        "name": rules.name,
        "title": gettext(rules.title),
        "about": game_names.about(rules),
        "length": rules.length,
        "limit": rules.limit,
        "hard": rules.hard,
        "language": rules.language.code,
        "boards": rules.boards,
        "positional": rules.positional,
        "uses_words": rules.uses_words,
    }


def rows_json(rules: Rules, rows: Sequence[Row]) -> list[dict[str, Any]]:
    keys = (each for row in keyboards.keyboard(rules) for each in row)
    spoken_keys = {each["key"]: each.get("name", each["label"]) for each in keys}
    return [_row(rules, row, spoken_keys) for row in rows]


def _separators(shape: str) -> dict[int, str]:
    """Map each place of a phrase to the space, hyphen or apostrophe that stands before it."""
    return {shape.count(LETTER, 0, at): sign for at, sign in enumerate(shape) if sign != LETTER}


def _grid(board: Board, rows: Sequence[Row]) -> dict[str, Any]:
    rules = board.rules
    # Where only counts are told, the marks are sorted, so a G says nothing about its place.
    placed = Demands.of(rows if rules.positional else (), board.given).placed
    return {
        "rows": rows_json(rules, rows),
        "solved": bool(rows) and rows[-1].wins,
        "greens": [placed.get(place, "") for place in range(rules.length)],
        "keys": rules.known(rows),
    }


def _row(rules: Rules, row: Row, spoken_keys: dict[str, str]) -> dict[str, Any]:
    symbols = [spoken_keys.get(each, each) for each in row.guess]
    code = rules.upper(row.guess) if rules.uses_words else ", ".join(symbols)
    if rules.positional:
        count = None
        pairs = zip(symbols, row.marks, strict=True)
        feedback = ", ".join(gettext(_MARKED_LETTERS[kind], letter=each) for each, kind in pairs)
    else:
        feedback = _count_in_words(rules, row)
        count = {"pips": row.marks, "text": _count_in_figures(rules, row)}
    return {
        "guess": row.guess,
        "marks": row.marks if rules.positional or row.wins else None,
        "count": count,
        "spoken": f"{code}: {feedback}.",
    }


def _count_in_words(rules: Rules, row: Row) -> str:
    right, elsewhere = row.marks.count(RIGHT), row.marks.count(ELSEWHERE)
    if not isinstance(rules, Jotto):
        return gettext("{right} right, {elsewhere} elsewhere", right=right, elsewhere=elsewhere)
    if row.wins:
        return pgettext("beside a guess", "found")
    return ngettext("{count} shared", "{count} shared", elsewhere)


def _count_in_figures(rules: Rules, row: Row) -> str:
    right, elsewhere = row.marks.count(RIGHT), row.marks.count(ELSEWHERE)
    return str(right + elsewhere) if isinstance(rules, Jotto) else f"{right}+{elsewhere}"


def _notes(board: Board) -> Iterator[str]:
    """Yield what a player should know. Most of it is said only on an empty board."""
    if not board.open:
        return
    if board.fitting is not None:
        yield still_fit(board.fitting, board.rules)
    if board.rows:
        return
    if board.given:
        yield gettext("It starts with {letters}.", letters=board.rules.upper(board.given))
    if board.origin:
        yield gettext("This server's managers can see your results.")
    elif board.rules.custom:
        yield gettext("This is a custom secret, so it may not be in the dictionary.")
    if board.mode is Mode.ARCHIVE:
        yield gettext("A past daily gives no points and no streak.")
    if board.counted_language and not board.grid_is_shown:
        yield gettext(
            "This server counts only the daily in {language}.", language=board.counted_language
        )
    elif board.grid_is_shown:
        yield gettext("Others in the server see your grid, without its letters.")
