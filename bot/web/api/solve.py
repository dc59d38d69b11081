"""The solver, for a game that is played anywhere."""

from typing import Annotated, Any

from aiohttp import web
from pydantic import Field

from bot.game.clues import MAX_ROW_TEXT, MAX_ROWS
from bot.game.rules import ALL_LENGTHS, Rules
from bot.locales.translation import gettext
from bot.services.hints import matching_games
from bot.services.hints.matching_games import Matches
from bot.services.hints.positions import SolveOptions, position_from_clues
from bot.services.lists import languages
from bot.solver import Advice, Position, Strategy
from bot.web import game_names, keyboards, limits
from bot.web.bodies import Body, Malformed, read_body
from bot.web.site import site_of
from bot.web.tiles import code_json
from bot.web.visitors import visitor_of
from bot.wording import hints as wording
from wordlists.languages import language, language_codes

routes = web.RouteTableDef()

LETTERS_A_PLACE = 6


class Clue(Body):
    word: str = Field(max_length=MAX_ROW_TEXT // 2)
    marks: str = Field(pattern=f"^[GYB]{{1,{max(ALL_LENGTHS)}}}$")


class Question(Body):
    rows: list[Clue] = Field([], max_length=MAX_ROWS)
    length: int | None = None
    guesses: Annotated[int, Field(ge=1, le=MAX_ROWS)] | None = None
    hard: bool = False
    strategy: Strategy = Strategy.BEST
    language: str | None = None
    agreed: int | None = None
    """The checksum of the games that the player has agreed to make assisted."""


@routes.get("/api/solve")
async def choices(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    return web.json_response(
        {
            "language": (await visitor.read(languages.here)).code,
            "languages": {code: _language_json(code) for code in language_codes()},
            "lengths": ALL_LENGTHS,
            "max_rows": MAX_ROWS,
        }
    )


@routes.post("/api/solve")
async def solve(request: web.Request) -> web.Response:
    """Advise, or ask first if that would make a game assisted."""
    body, visitor = await read_body(request, Question), await visitor_of(request)
    if body.language not in (None, *language_codes()) or body.length not in (None, *ALL_LENGTHS):
        raise Malformed
    limits.take(request, limits.SOLVER)
    chosen = await visitor.read(languages.here, body.language)
    options = SolveOptions(
        hard=body.hard, strategy=body.strategy, limit=body.guesses or 0, language=chosen
    )
    clues = ", ".join(f"{each.word}={each.marks}" for each in body.rows)
    position = position_from_clues(clues, None if clues else body.length, options)
    matches = await visitor.read(matching_games.find, position.rows, chosen)
    if matches.to_confirm and matches.checksum != body.agreed:
        return web.json_response({"question": _question_json(matches)})
    advice, letters = await site_of(request).solver.advise_with_letters(
        visitor.actor.id, position, body.strategy
    )
    games = matches.game_ids
    assisted = bool(games) and await visitor.write(matching_games.mark_assisted, games)
    solution = _solution_json(position, advice) | {
        "letters": [_place_json(position.rules, counts) for counts in letters],
        "cost": wording.matches_now_assisted() if assisted else None,
    }
    return web.json_response({"solution": solution})


def _language_json(code: str) -> dict[str, Any]:
    rules = Rules(language=language(code))
    return {
        "name": rules.language.own_name,
        **keyboards.typing_json(rules),
        "labels": {letter: rules.upper(letter) for letter in rules.alphabet},
    }


def _question_json(matches: Matches) -> dict[str, Any]:
    named = [game_names.title(each.board) for each in matches.to_confirm[: wording.GAMES_NAMED]]
    return {
        "lead": wording.games_matched(matches),
        "games": named + wording.games_not_named(matches),
        "costs": wording.costs_of_advice(matches),
        "checksum": matches.checksum,
    }


def _solution_json(position: Position, advice: Advice) -> dict[str, Any]:
    rules, fit = position.rules, advice.fit
    notes = (wording.widened_search(fit), wording.assumption(advice))
    return {
        "headline": wording.still_fit(fit.count + fit.others_count, rules),
        "notes": [each for each in notes if each],
        "guesses": [
            code_json(rules, each.word) | {"word": each.word, "prospects": wording.prospects(each)}
            for each in advice.suggestions
        ],
        "key": gettext("Each figure is the average number of guesses still needed.")
        if any(each.expected for each in advice.suggestions)
        else None,
        "likeliest": {"words": [rules.upper(each) for each in fit.likeliest], "count": fit.count},
        "others": {"words": [rules.upper(each) for each in fit.others], "count": fit.others_count},
    }


def _place_json(rules: Rules, counts: dict[str, int]) -> list[dict[str, Any]]:
    commonest = list(counts.items())[:LETTERS_A_PLACE]
    return [{"label": rules.upper(letter), "count": count} for letter, count in commonest]
