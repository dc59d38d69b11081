"""The results of a challenge or a race, for a player who has finished it."""

from typing import Any

from aiohttp import web

from bot.locales.translation import gettext
from bot.model.games import Status
from bot.services.challenges import standings
from bot.services.challenges.standings import Standing
from bot.services.play.boards import Board
from bot.web.bodies import GAME, Page, Query, game_id_of, read_query
from bot.web.tiles import grids_json
from bot.web.visitors import visitor_of
from bot.wording.names import translated_name

routes = web.RouteTableDef()


class Paging(Query):
    page: Page = 0


@routes.get(f"{GAME}/results")
async def results(request: web.Request) -> web.Response:
    visitor, page = await visitor_of(request), read_query(request, Paging).page
    found = await visitor.read(standings.of_game, game_id_of(request), page)
    hidden = gettext(
        "The guesses give it away, so until the race closes, only players who have solved "
        "it see them."
    )
    return web.json_response(
        {
            "players": [_player_json(each, found.own) for each in found.shown],
            "note": None if found.shows_guesses else hidden,
            "page": found.page,
            "pages": found.pages,
        }
    )


def _player_json(standing: Standing, own: Board) -> dict[str, Any]:
    entry = standing.entry
    won = entry.status is Status.WON
    unfinished = {Status.OPEN: gettext("still playing"), Status.VOID: gettext("did not finish")}
    score = f"{entry.guesses if won else 'X'}/{own.rules.limit}"
    return {
        "rank": standing.rank,
        "name": translated_name(entry.name),
        "own": entry.game_id == own.id,
        "score": unfinished.get(entry.status, score),
        "seconds": round(entry.seconds) if won else None,
        "assisted": entry.assisted,
        "grids": grids_json(standing.board) if standing.board else [],
    }
