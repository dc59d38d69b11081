"""Exporting and deleting a guest's data. A Discord player does both with `/privacy`."""

from aiohttp import web

from bot.services.accounts import privacy
from bot.services.accounts.export import export_json
from bot.services.errors import NotAllowed
from bot.web import limits
from bot.web.cookies import COOKIE
from bot.web.visitors import Visitor, visitor_of

routes = web.RouteTableDef()


@routes.get("/api/privacy")
async def export(request: web.Request) -> web.Response:
    guest = await _guest_of(request)
    limits.take(request, limits.EXPORTS)
    async with guest.turn:
        data = await export_json(guest.services, guest.actor)
    return web.Response(body=data, content_type="application/json")


@routes.delete("/api/privacy")
async def delete(request: web.Request) -> web.Response:
    guest = await _guest_of(request)
    is_unfinished = await guest.write(privacy.delete, guest.actor.id)
    async with guest.turn:
        if is_unfinished:
            await guest.services.write_in_batches(privacy.delete_batch, guest.actor.id)
        await guest.services.database.scrub()
    response = web.json_response({})
    response.del_cookie(COOKIE)
    return response


async def _guest_of(request: web.Request) -> Visitor:
    """A link to one board must not be enough to erase a player's whole history."""
    visitor = await visitor_of(request)
    if not visitor.is_guest:
        raise NotAllowed("To export or delete your data, use /privacy in Discord.")
    return visitor
