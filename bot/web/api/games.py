"""Playing: the list of games, starting or opening one, guessing and giving up."""

from typing import Annotated

from aiohttp import web
from pydantic import Field

from bot.game.family import FAMILY
from bot.game.rules import Rules
from bot.services import lobby
from bot.services.daily import dailies
from bot.services.play import giving_up, guessing, lookup
from bot.services.play.boards import Board
from bot.services.play.game_options import GameOptions
from bot.services.runner import DuplicateRequest
from bot.web import game_choices, limits
from bot.web.bodies import GAME, Body, Id, game_id_of, read_body
from bot.web.lobby_views import lobby_json, report_json
from bot.web.open_pages import OPEN_PAGES
from bot.web.site import site_of
from bot.web.views import board_json, to_json
from bot.web.visitors import visitor_of

routes = web.RouteTableDef()

Name = Annotated[str, Field(max_length=100)]
Size = Annotated[int, Field(ge=1, le=9999)]


class Practice(Body):
    rules: Name = Rules.name
    length: Size | None = None
    guesses: Size | None = None
    hard: bool | None = None
    language: Name | None = None
    colours: Size | None = None
    duplicates: bool | None = None
    blanks: bool | None = None

    def game_options(self) -> GameOptions:
        game_choices.check(self.rules, self.guesses, self.language)
        extra = self.model_dump(include={"colours", "duplicates", "blanks"})
        return GameOptions(
            self.rules, self.length, self.guesses, self.hard, self.language, extra=extra
        )


class Daily(Body):
    number: Id | None = None
    language: Name | None = None
    hard: bool | None = None


class Guess(Body):
    word: Name
    id: Name | None = None
    """A guess that is sent again with the same id is played once."""


class Joining(Body):
    challenge: Id


class Homework(Body):
    assignment: Id
    retry: bool = False


def _respond(board: Board | None, **more: bool) -> web.Response:
    return web.json_response({"board": board and board_json(board), **more})


@routes.get("/api/games")
async def list_games(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    return web.json_response(lobby_json(await visitor.read(lobby.view)))


@routes.get("/api/games/choices")
async def choices(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    usual = [await visitor.read(lobby.usual_rules, name) for name in FAMILY]
    return web.json_response(
        {
            "variants": [game_choices.variant_json(rules) for rules in usual],
            "has_practice": await visitor.read(lobby.has_practice),
        }
    )


@routes.get("/api/games/shared")
async def shared_round(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    return _respond(await visitor.read(lobby.shared_round))


@routes.post("/api/games/home")
async def home(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    limits.take(request, limits.NEW_GAMES)
    if match := await visitor.read(lobby.own_match):
        return web.json_response({"board": None, "match": match.id})
    is_open = site_of(request).open_to_guests
    return _respond(await visitor.write(lobby.home, guests_may_start=is_open))


@routes.post("/api/games/daily")
async def daily(request: web.Request) -> web.Response:
    body, visitor = await read_body(request, Daily), await visitor_of(request)
    game_choices.check_language(body.language)
    limits.take(request, limits.NEW_GAMES)
    return _respond(await visitor.write(dailies.begin, body.number, body.language, hard=body.hard))


@routes.post("/api/games/practice")
async def practice(request: web.Request) -> web.Response:
    body, visitor = await read_body(request, Practice), await visitor_of(request)
    options = body.game_options()
    limits.take(request, limits.NEW_GAMES)
    gives_up = await visitor.read(lobby.would_give_up, options)
    return _respond(await visitor.write(lobby.practise, options), gave_up=gives_up)


@routes.post("/api/games/join")
async def join(request: web.Request) -> web.Response:
    body, visitor = await read_body(request, Joining), await visitor_of(request)
    limits.take(request, limits.NEW_GAMES)
    return _respond(await visitor.write(lobby.join, body.challenge))


@routes.post("/api/games/homework")
async def homework(request: web.Request) -> web.Response:
    body, visitor = await read_body(request, Homework), await visitor_of(request)
    found = await visitor.write(lobby.do_homework, body.assignment, retry=body.retry)
    if isinstance(found, Board):
        return _respond(found)
    return web.json_response({"board": None, "report": report_json(found)})


@routes.post(f"{GAME}/open")
async def open_game(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    return _respond(await visitor.write(lookup.open_board, game_id_of(request)))


@routes.post(f"{GAME}/reopen")
async def reopen_game(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    return _respond(await visitor.write(lookup.reopen_board, game_id_of(request)))


@routes.post(f"{GAME}/guess")
async def guess(request: web.Request) -> web.Response:
    body, visitor = await read_body(request, Guess), await visitor_of(request)
    game_id = game_id_of(request)
    request_id = body.id and f"guess {game_id} {body.id}"
    try:
        board = await visitor.write(guessing.guess, game_id, body.word, request_id=request_id)
    except DuplicateRequest:
        return _respond(await visitor.read(lookup.view_board, game_id))
    shown = board_json(board)
    request.app[OPEN_PAGES].share_own_move(visitor.session, shown)
    return web.json_response(text=to_json({"board": shown}))


@routes.post(f"{GAME}/give-up")
async def give_up(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    return _respond(await visitor.write(giving_up.give_up, game_id_of(request)))


@routes.post(f"{GAME}/again")
async def again(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    limits.take(request, limits.NEW_GAMES)
    return _respond(await visitor.write(lobby.again, game_id_of(request)))
