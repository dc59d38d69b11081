"""The leaderboards of the server that the player's link came from."""

from typing import Any

from aiohttp import web

from bot.game.days import Period
from bot.locales.translation import gettext
from bot.model.scores import LeaderboardKind
from bot.services.daily import membership
from bot.services.scores import leaderboards
from bot.services.scores.leaderboards import Leaderboard, Rank
from bot.web.bodies import Page, Query, read_query
from bot.web.visitors import visitor_of
from bot.wording import leaderboards as wording
from bot.wording.names import translated_name

routes = web.RouteTableDef()


class Choice(Query):
    board: LeaderboardKind | None = None
    period: Period | None = None
    page: Page = 0


@routes.get("/api/leaderboard")
async def leaderboard(request: web.Request) -> web.Response:
    visitor, choice = await visitor_of(request), read_query(request, Choice)
    departed = await visitor.read(membership.known_to_have_left)
    table = await visitor.read(
        leaderboards.leaderboard, choice.board, choice.period, choice.page, departed
    )
    periods = {} if table.traits.ranks_streaks else wording.PERIODS
    return web.json_response(
        {
            "board": table.kind,
            "period": table.period,
            "boards": {each: gettext(label) for each, label in wording.KINDS.items()},
            "periods": {each: gettext(label) for each, label in periods.items()},
            "ranks": [_rank_json(table, each) for each in table.ranks],
            "own": table.own and _rank_json(table, table.own),
            "absence": None if table.own else wording.absence(table),
            "scoring": wording.scoring(table),
            "page": table.page,
            "pages": table.pages,
        }
    )


def _rank_json(table: Leaderboard, rank: Rank) -> dict[str, Any]:
    return {
        "rank": rank.rank,
        "name": translated_name(rank.name),
        "own": rank == table.own,
        "points": rank.total.points,
        "figures": wording.figures(table, rank.total),
    }
