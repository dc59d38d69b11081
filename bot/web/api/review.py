"""The review of a finished game, which rates the skill and luck of each guess."""

from aiohttp import web

from bot.services.hints import assistance
from bot.solver.reviews import overall_ratings
from bot.web import limits
from bot.web.bodies import GAME, game_id_of
from bot.web.site import site_of
from bot.web.tiles import code_json, grids_json
from bot.web.visitors import visitor_of
from bot.wording.hints import rating_scales
from bot.wording.names import translated_name

routes = web.RouteTableDef()


@routes.post(f"{GAME}/review")
async def review(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    board = await visitor.read(assistance.board_to_review, game_id_of(request))
    limits.take(request, limits.SOLVER)
    verdicts = await site_of(request).solver.review(visitor.actor.id, board)
    rules, grids = board.rules, grids_json(board)
    skill, luck = overall_ratings(verdicts)
    turns = [
        {
            "rows": [rows[turn] for rows in grids if turn < len(rows)],
            "author": translated_name(board.authors[turn]) if board.shared else None,
            "before": verdict.before,
            "after": verdict.after,
            "skill": verdict.skill,
            "luck": verdict.luck if rules.has_luck else None,
            "pick": code_json(rules, verdict.pick),
        }
        for turn, verdict in enumerate(verdicts)
    ]
    return web.json_response(
        {
            "skill": skill,
            "luck": luck if rules.has_luck else None,
            "turns": turns,
            "scales": rating_scales(),
        }
    )
