"""What the Activity opens on, and starting a match for everyone who is in one instance of it."""

from collections.abc import Collection
from contextlib import suppress

from bot.game.days import MINUTE
from bot.game.errors import Refusal
from bot.model.events import Launched
from bot.model.matches import Match, Phase
from bot.model.web import Launch
from bot.services import access, lobby
from bot.services.context import Actor, Transaction
from bot.services.daily import dailies
from bot.services.errors import NotAllowed
from bot.services.matches import hosting, loading, phases, views
from bot.services.matches import players as roster
from bot.services.matches.hosting import MatchOptions
from bot.services.matches.limits import FEWEST_PLAYERS
from bot.services.play import lookup
from bot.services.play.boards import Board
from bot.storage.queries import launches, players, web_sessions

LAUNCH_LASTS = 5 * MINUTE
"""This leaves a player time to read Discord's request for consent."""


def choose_game(tx: Transaction, actor: Actor, game_id: int) -> None:
    """Discord's launch carries nothing, so the game whose button was pressed is stored."""
    _call(tx, actor, game_id=lookup.view_board(tx, actor, game_id).id)


def waiting_launch(tx: Transaction, actor: Actor) -> Launch | None:
    launch = launches.load(tx.db, actor.id)
    is_here = launch is not None and launch.channel_id == actor.place.channel_id
    return launch if launch and is_here and tx.now < launch.expires_at else None


def take_launch(tx: Transaction, actor: Actor) -> Board | Match | None:
    """Open what the player was called to, once. It may have gone, or been closed to them."""
    if launch := waiting_launch(tx, actor):
        launches.remove(tx.db, actor.id)
        with suppress(Refusal):
            if launch.game_id is not None:
                return lookup.open_board(tx, actor, launch.game_id)
            if launch.match_id is not None:
                return loading.visible_match(tx, actor, launch.match_id)
    return None


def opening(tx: Transaction, actor: Actor) -> Board | Match | None:
    """Open the game that was pressed, or else the match that is running, or else the daily."""
    if found := take_launch(tx, actor) or lobby.own_match(tx, actor):
        return found
    if running := _match_here(tx, actor):
        return running
    try:
        return dailies.begin(tx, actor)
    except NotAllowed:
        # The player had their try today, and then deleted their data.
        return lobby.home(tx, actor, guests_may_start=False)


def start_match(tx: Transaction, actor: Actor, instance: str, present: Collection[int]) -> Match:
    """Start a match for those who are `present`, or join the one that this channel already has.

    A player who is alone gets a lobby, which others can join from its card or by launching.
    """
    if actor.id not in present:
        raise NotAllowed("Discord doesn't list you in this Activity. Launch it again.")
    web_sessions.lock_instance(tx.db, instance)
    if running := _match_here(tx, actor):
        if not running.has_round_to_come:
            return running
        match = roster.join(tx, actor, running.id).match
    else:
        match = hosting.open_lobby(tx, actor, MatchOptions()).match
    if match.phase is Phase.LOBBY and match.starter_id == actor.id:
        signed_in = web_sessions.players_in(tx.db, instance, tx.now)
        for player_id in sorted(signed_in.intersection(present) - {actor.id}):
            _bring_in(tx, actor, match, player_id)
        if len(phases.playing(tx, match)) >= FEWEST_PLAYERS:
            return hosting.start(tx, actor, match.id).match
    return match


def _bring_in(tx: Transaction, starter: Actor, match: Match, player_id: int) -> None:
    """Someone who is banned, is in another match or finds this one full is left as they are."""
    if person := players.find(tx.db, player_id, match.server_id):
        other = Actor(person, starter.place, starter.request_id)
        own = lobby.own_match(tx, other)
        if own is None or own.id == match.id:
            with suppress(Refusal):
                roster.admit(tx, other, match)
                _call(tx, other, match_id=match.id)


def _match_here(tx: Transaction, actor: Actor) -> Match | None:
    here = (each for each in views.open_to(tx, actor) if loading.is_in_its_channel(actor, each))
    return next(here, None)


def _call(
    tx: Transaction, actor: Actor, *, game_id: int | None = None, match_id: int | None = None
) -> None:
    launch = Launch(access.channel_of(actor), tx.now + LAUNCH_LASTS, game_id, match_id)
    launches.save(tx.db, actor.id, launch)
    tx.record(Launched(actor.id))
