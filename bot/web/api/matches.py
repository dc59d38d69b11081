"""Opening, joining and running a match. What it shows is sent by the WebSocket."""

from aiohttp import web

from bot.game.family import FAMILY
from bot.model.matches import Match
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.matches import hosting, loading, players, views
from bot.services.matches import limits as sizes
from bot.services.matches.hosting import MatchOptions
from bot.services.matches.views import MatchState
from bot.services.play.game_options import GameOptions
from bot.web import game_choices, limits
from bot.web.api.games import Practice, Size
from bot.web.api.guests import Invited, Joining, Text
from bot.web.bodies import Body, read_body
from bot.web.invitation_views import name_json
from bot.web.match_views import invite_json, listed_json, player_key
from bot.web.site import SIGNER, site_of
from bot.web.visitors import Visitor, find_visitor, visitor_of

MATCH = "/api/matches/{match:[1-9][0-9]{0,14}}"

routes = web.RouteTableDef()


class NewMatch(Practice):
    rounds: Size = sizes.DEFAULT_ROUNDS
    minutes: Size = sizes.DEFAULT_MINUTES
    plays: bool = True
    name: Text | None = None
    here: bool = False
    """Whether its card goes in the visitor's channel. Otherwise only its link leads to it."""
    guests: bool = False


class Removal(Body):
    player: Text


def _id_of(request: web.Request) -> int:
    return int(request.match_info["match"])


def _respond(state: MatchState) -> web.Response:
    return web.json_response({"match": state.match.id})


def check_can_post(visitor: Visitor) -> None:
    """Otherwise the bot would post a card for someone whom a moderator has silenced."""
    if not visitor.can_post:
        raise NotAllowed(
            "You can't send messages in that channel, so you can't open a match there."
        )


@routes.get("/api/matches/choices")
async def choices(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    usual = [await visitor.read(hosting.usual_rules, GameOptions(name)) for name in FAMILY]
    return web.json_response(
        {
            "variants": [game_choices.variant_json(rules) for rules in usual],
            "rounds": {"choices": list(sizes.ROUNDS), "usual": sizes.DEFAULT_ROUNDS},
            "minutes": {"choices": list(sizes.MINUTES), "usual": sizes.DEFAULT_MINUTES},
            "naming": name_json(visitor.actor.person),
            "can_post": visitor.can_post,
        }
    )


@routes.post("/api/matches")
async def open_lobby(request: web.Request) -> web.Response:
    body, visitor = await read_body(request, NewMatch), await visitor_of(request)
    game = body.game_options()
    limits.take(request, limits.NEW_GAMES)
    options = MatchOptions(game, body.rounds, body.minutes, body.guests, starter_plays=body.plays)
    if not body.here:
        return _respond(await visitor.write(hosting.open_lobby_for_link, options, body.name))
    check_can_post(visitor)
    return _respond(await visitor.write(hosting.open_lobby, options))


@routes.post("/api/matches/view")
async def view_invitation(request: web.Request) -> web.Response:
    body, site = await read_body(request, Invited), site_of(request)
    visitor = await find_visitor(request)
    async with visitor.turn if visitor else request.app[limits.LIMITER].guests_turn:
        state = await site.services.read(views.watch_by_invitation, body.invitation)
    match, own = state.match, visitor and state.standing_of(visitor.actor.id)
    may_run = visitor is not None and loading.may_run(visitor.actor, match)
    return web.json_response(
        {
            **listed_json(match),
            "invite": invite_json(site.public_url, match),
            "naming": name_json(visitor.actor.person if visitor else None),
            "takes_part": may_run or own is not None,
            "may_run": may_run,
            "rematch": state.rematch and state.rematch.invitation,
        }
    )


@routes.post("/api/matches/join")
async def join_by_invitation(request: web.Request) -> web.Response:
    body, visitor = await read_body(request, Joining), await visitor_of(request)
    limits.take(request, limits.NEW_GAMES)
    return _respond(await visitor.write(players.join_by_invitation, body.invitation, body.name))


@routes.post(f"{MATCH}/join")
async def join(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    limits.take(request, limits.NEW_GAMES)
    return _respond(await visitor.write(players.join, _id_of(request)))


@routes.post(f"{MATCH}/leave")
async def leave(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    return _respond(await visitor.write(players.leave, _id_of(request)))


@routes.post(f"{MATCH}/start")
async def start(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    return _respond(await visitor.write(hosting.start, _id_of(request)))


@routes.post(f"{MATCH}/end")
async def end(request: web.Request) -> web.Response:
    visitor = await visitor_of(request)
    return _respond(await visitor.write(hosting.end, _id_of(request)))


@routes.post(f"{MATCH}/remove")
async def remove(request: web.Request) -> web.Response:
    body, visitor = await read_body(request, Removal), await visitor_of(request)
    state = await visitor.read(views.watch, _id_of(request))
    for each in state.standings:
        if player_key(request.app[SIGNER], state.match.id, each.player_id) == body.player:
            return _respond(await visitor.write(players.remove, state.match.id, each.player_id))
    raise NotAllowed("That player is not in this match.")


@routes.post(f"{MATCH}/rematch")
async def rematch(request: web.Request) -> web.Response:
    visitor, match_id = await visitor_of(request), _id_of(request)
    limits.take(request, limits.NEW_GAMES)
    place = visitor.actor.place
    # Outside the bot's servers, a match in the Activity has no card.
    is_cardless = place.server_id is None and not place.reachable
    if not is_cardless and await visitor.read(_would_post_card, match_id):
        check_can_post(visitor)
    is_open = site_of(request).open_to_guests
    return _respond(
        await visitor.write(hosting.rematch, match_id, page_is_on=True, guests_may_start=is_open)
    )


def _would_post_card(tx: Transaction, actor: Actor, match_id: int) -> bool:
    """Whether asking for a rematch would open a lobby in a channel, rather than join one."""
    state = views.watch(tx, actor, match_id)
    newest: Match = state.match
    while state.rematch is not None:
        newest, state = state.rematch, views.state(tx, state.rematch.id)
    return newest.is_over and loading.is_in_its_channel(actor, newest)
