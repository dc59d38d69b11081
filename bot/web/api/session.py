"""Signing in by a link from Discord, saying who is signed in, and signing out."""

from typing import Any

from aiohttp import web
from pydantic import Field

from bot.game.days import DAY
from bot.locales.translation import current_locale, gettext
from bot.services.accounts import preferences, web_links, web_sessions
from bot.services.accounts.web_sessions import SESSION_LASTS, DeadLink
from bot.services.challenges import guests
from bot.web import limits
from bot.web.bodies import Body, Malformed, read_body
from bot.web.cookies import COOKIE, PLACE_HEADER, session_of, signed_place
from bot.web.errors import error_response
from bot.web.site import SIGNER, site_of
from bot.web.visitors import Visitor, load_visitor, sign_in
from bot.wording.names import translated_name

SIGN_IN = "sign_in"
"""This route counts its own requests, because only its body says whose they are."""

routes = web.RouteTableDef()


class SignIn(Body):
    link: str = Field(max_length=512)
    replace: bool = False


@routes.get("/api/session")
async def open_page(request: web.Request) -> web.Response:
    session = session_of(request)
    visitor = await load_visitor(request.app, session, ask_discord=True) if session else None
    response = web.json_response(await session_json(request, visitor))
    if visitor is None:
        return response
    response.headers[PLACE_HEADER] = signed_place(request, visitor.session)
    services = site_of(request).services
    # A guest has no link to sign in with again, so their visits keep them signed in.
    if visitor.is_guest and visitor.expires_at - services.now() < SESSION_LASTS - DAY:
        async with visitor.turn:
            await services.write(web_sessions.renew, visitor.session)
        sign_in(response, visitor.session)
    return response


@routes.post("/api/session", name=SIGN_IN)
async def follow_link(request: web.Request) -> web.Response:
    try:
        body = await read_body(request, SignIn)
    except (Malformed, web.HTTPClientError):
        limits.take(request, limits.REQUESTS)
        raise
    link = web_links.read_link(request.app[SIGNER], body.link)
    caller = limits.Caller(limits.address_of(request), link.player_id if link else None)
    request.app[limits.LIMITER].take(limits.REQUESTS, caller)
    if link is None:
        raise DeadLink
    current = session_of(request)
    if current and current.instance is not None:
        # Following a link would turn the Activity's short session into a browser's long one.
        raise Malformed
    session = await site_of(request).services.write(
        web_sessions.follow_link, link, current, replace=body.replace
    )
    # The link is now used, so the browser gets its cookie even if what follows fails.
    try:
        visitor = await load_visitor(request.app, session, ask_discord=True)
        response = web.json_response(await session_json(request, visitor) | {"game": link.game_id})
    except Exception as error:
        response = error_response(request, error)
    sign_in(response, session)
    return response


@routes.delete("/api/session")
async def sign_out(request: web.Request) -> web.Response:
    if session := session_of(request):
        await site_of(request).services.write(web_sessions.end, session)
    response = web.json_response(await session_json(request, None))
    response.del_cookie(COOKIE)
    return response


async def session_json(request: web.Request, visitor: Visitor | None) -> dict[str, Any]:
    player = server = None
    if visitor is not None:
        chosen, place = await visitor.read(preferences.stored), visitor.actor.place
        person = visitor.actor.person
        player = {
            "name": gettext("Guest")
            if guests.needs_name(person)
            else translated_name(person.nickname),
            "guest": visitor.is_guest,
            "theme": chosen.theme,
            "zone": chosen.zone,
        }
        if place.server_id is not None:
            server = {
                "id": str(place.server_id),
                "name": visitor.server_name,
                "channel": place.channel_id is not None,
            }
    return {
        "player": player,
        "server": server,
        "open": site_of(request).open_to_guests,
        "locale": current_locale.get().replace("_", "-"),
    }
