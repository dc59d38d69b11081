"""The page inside Discord: signing in there, what it opens on, and a match for everyone present."""

from aiohttp import web
from pydantic import Field

from bot.locales.translation import current_locale
from bot.model.matches import Match
from bot.services import activity
from bot.services.accounts import web_sessions
from bot.services.accounts.web_sessions import NotSignedIn
from bot.services.context import Actor
from bot.services.errors import Busy, NotAllowed
from bot.services.play.boards import Board
from bot.web import limits, sdk_bundle
from bot.web.api.matches import check_can_post
from bot.web.bodies import Body, read_body
from bot.web.cookies import bearer_token_for
from bot.web.site import ActivityAccess, site_of
from bot.web.views import board_json
from bot.web.visitors import Visitor, new_request_id, visitor_of

DESCRIBE, SIGN_IN = "describe_activity", "sign_in_to_activity"
"""These routes come before a session, and must not wait for the allowance that guests share."""

routes = web.RouteTableDef()


class SignIn(Body):
    """It names no player, server or channel, because only Discord is trusted for those."""

    code: str = Field(pattern=r"^[!-~]{1,512}$")
    instance: str = Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")


class NotSetUp(NotAllowed):
    def __init__(self) -> None:
        super().__init__("Whoever runs this bot has not finished setting up its Activity.")


def _access_of(request: web.Request) -> ActivityAccess:
    if (access := site_of(request).activity) is None:
        raise NotSetUp
    return access


async def _visitor_in_activity(request: web.Request) -> tuple[Visitor, str]:
    visitor = await visitor_of(request)
    if visitor.session.instance is None:
        raise NotSignedIn
    return visitor, visitor.session.instance


def _respond(found: Board | Match | None) -> web.Response:
    if isinstance(found, Match):
        return web.json_response({"board": None, "match": found.id})
    return web.json_response({"board": found and board_json(found), "match": None})


@routes.get("/api/activity", name=DESCRIBE)
async def describe(request: web.Request) -> web.Response:
    application_id = _access_of(request).application_id()
    if not sdk_bundle.is_made():
        raise NotSetUp
    if application_id is None:
        raise Busy("I can't reach Discord just now. Try again in a moment.")
    locale = current_locale.get().replace("_", "-")
    return web.json_response({"client_id": str(application_id), "locale": locale})


@routes.post("/api/activity/session", name=SIGN_IN)
async def sign_in(request: web.Request) -> web.Response:
    caller = limits.Caller(limits.address_of(request), None)
    request.app[limits.LIMITER].take(limits.ACTIVITY_SIGN_INS, caller)
    body = await read_body(request, SignIn)
    person, place, access_token = await _access_of(request).identify(body.code, body.instance)
    actor = Actor(person, place, new_request_id(person.id, None))
    services = site_of(request).services
    session = await services.write_as(actor, web_sessions.enter_activity, body.instance)
    # The SDK needs the access token. The server keeps no copy of it.
    return web.json_response(
        {"token": bearer_token_for(request, session), "access_token": access_token}
    )


@routes.post("/api/activity/opening")
async def opening(request: web.Request) -> web.Response:
    visitor, _ = await _visitor_in_activity(request)
    limits.take(request, limits.NEW_GAMES)
    return _respond(await visitor.write(activity.opening))


@routes.post("/api/activity/launch")
async def take_launch(request: web.Request) -> web.Response:
    visitor, _ = await _visitor_in_activity(request)
    return _respond(await visitor.write(activity.take_launch))


@routes.post("/api/activity/match")
async def start_match(request: web.Request) -> web.Response:
    visitor, instance = await _visitor_in_activity(request)
    if visitor.actor.place.server_id is not None:
        check_can_post(visitor)
    limits.take(request, limits.MEMBERSHIP_CHECKS)
    present = await _access_of(request).present_in(instance)
    return _respond(await visitor.write(activity.start_match, instance, present))
