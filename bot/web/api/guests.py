"""Becoming a guest, and following an invitation.

An invitation is always sent in a body, so that no proxy's log shows it.
"""

from typing import Annotated

from aiohttp import web
from pydantic import Field

from bot.services.accounts.web_sessions import NotSignedIn
from bot.services.challenges import guests, invitations, rematches
from bot.services.matches import players
from bot.web import limits
from bot.web.bodies import Body, Id, read_body
from bot.web.invitation_views import invitation_json, listed_json
from bot.web.site import site_of
from bot.web.views import board_json
from bot.web.visitors import find_visitor, sign_in, start_guest_session, visitor_of

routes = web.RouteTableDef()

Text = Annotated[str, Field(max_length=500)]
"""The use cases have the real limits, and say what they are."""


class NewGuest(Body):
    invitation: Text | None = None
    match: Text | None = None
    """The invitation of a match."""
    name: Text = ""


class Invited(Body):
    invitation: Text


class Joining(Invited):
    name: Text | None = None


class OfGame(Body):
    game: Id


@routes.post("/api/guests")
async def become_guest(request: web.Request) -> web.Response:
    body, site = await read_body(request, NewGuest), site_of(request)
    response = web.json_response({})
    if await find_visitor(request) is not None:
        return response
    if body.invitation is not None:
        async with request.app[limits.LIMITER].guests_turn:
            name = await site.services.read(invitations.check_newcomer, body.invitation, body.name)
    elif body.match is not None:
        async with request.app[limits.LIMITER].guests_turn:
            name = await site.services.read(players.check_newcomer, body.match, body.name)
    elif site.open_to_guests:
        name = guests.NO_NAME
    else:
        raise NotSignedIn
    sign_in(response, await start_guest_session(request, guests.new_guest(name)))
    return response


@routes.post("/api/invitations/view")
async def view(request: web.Request) -> web.Response:
    body, site = await read_body(request, Invited), site_of(request)
    visitor = await find_visitor(request)
    person = visitor.actor.person if visitor else None
    async with visitor.turn if visitor else request.app[limits.LIMITER].guests_turn:
        viewer_id = person.id if person else None
        found = await site.services.read(invitations.view, viewer_id, body.invitation)
    return web.json_response(invitation_json(site, found, person))


@routes.post("/api/invitations/join")
async def join(request: web.Request) -> web.Response:
    body, visitor = await read_body(request, Joining), await visitor_of(request)
    limits.take(request, limits.NEW_GAMES)
    board = await visitor.write(invitations.join, body.invitation, body.name)
    return web.json_response({"board": board_json(board)})


@routes.post("/api/invitations/withdraw")
async def withdraw(request: web.Request) -> web.Response:
    body, visitor = await read_body(request, Invited), await visitor_of(request)
    await visitor.write(invitations.withdraw, body.invitation)
    return web.json_response({})


@routes.post("/api/invitations/find")
async def of_game(request: web.Request) -> web.Response:
    body, visitor = await read_body(request, OfGame), await visitor_of(request)
    invitation = await visitor.read(invitations.of_game, body.game)
    rival = await visitor.read(rematches.rival_of, body.game)
    return web.json_response({"invitation": invitation, "rival": rival and rival.person.nickname})


@routes.get("/api/invitations")
async def recent(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    found = await visitor.read(invitations.recent)
    return web.json_response({"invitations": [listed_json(each) for each in found]})
