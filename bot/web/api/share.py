"""The summary of a finished game, to copy or to post in the channel that the link came from."""

from aiohttp import web

from bot.services.errors import NotAllowed
from bot.services.scores import sharing
from bot.web.bodies import GAME, game_id_of
from bot.web.site import site_of
from bot.web.visitors import visitor_of
from bot.wording.summary import summary

routes = web.RouteTableDef()


@routes.get(f"{GAME}/summary")
async def copy(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    board = await visitor.read(sharing.board_to_copy, game_id_of(request))
    place = visitor.actor.place
    can_post = None not in (site_of(request).discord, place.server_id, place.channel_id)
    return web.json_response({"text": summary(board), "can_post": can_post})


@routes.post(f"{GAME}/share")
async def post(request: web.Request) -> web.Response:
    visitor, site = await visitor_of(request), site_of(request)
    if site.discord is None or visitor.actor.place.server_id is None:
        raise NotAllowed("That works only in a channel.")
    board = await visitor.write(sharing.share, game_id_of(request))
    try:
        await site.discord.post_summary(visitor.actor, board)
    except Exception:
        await site.services.write(sharing.unshare, visitor.actor, board.id)
        raise
    return web.json_response({})
