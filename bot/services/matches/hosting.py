"""Opening a lobby, starting and ending a match, and offering a rematch."""

from dataclasses import dataclass, field, replace

from bot.game.days import MINUTE
from bot.game.messages import Plural
from bot.game.rules import Rules
from bot.model.events import MatchPhaseChanged
from bot.model.matches import Ending, Match, Phase
from bot.services import access
from bot.services.challenges import codes, guests
from bot.services.context import Actor, Place, Transaction
from bot.services.errors import NotAllowed
from bot.services.matches import limits, loading, phases, players, views
from bot.services.matches.views import MatchState
from bot.services.play import attention, drawing
from bot.services.play.game_options import GameOptions, rules_here
from bot.services.revisions import revise_match
from bot.storage.queries import match_players, matches

_NO_CHANNEL = Place(reachable=False)


@dataclass(frozen=True)
class MatchOptions:
    game: GameOptions = field(default_factory=GameOptions)
    rounds: int = limits.DEFAULT_ROUNDS
    minutes: int = limits.DEFAULT_MINUTES
    guests: bool = False
    starter_plays: bool = True
    """A teacher or a streamer can run a match without playing in it."""


def usual_rules(tx: Transaction, actor: Actor, options: GameOptions) -> Rules:
    """Word Code has the size that most people know, whatever the server's default game is."""
    if options.variant == Rules.name:
        length = None if options.list_name else limits.DEFAULT_LENGTH
        limit = options.limit or limits.DEFAULT_GUESSES
        options = replace(options, length=options.length or length, limit=limit)
    return rules_here(tx, actor, options)


def open_lobby(tx: Transaction, actor: Actor, options: MatchOptions) -> MatchState:
    """Open a lobby whose card goes in the player's channel."""
    access.check_not_guest(actor)
    access.channel_of(actor)
    return _open(tx, actor, usual_rules(tx, actor, options.game), options, rematch_of=None)


def open_lobby_for_link(
    tx: Transaction, actor: Actor, options: MatchOptions, name: str | None = None
) -> MatchState:
    """Open a lobby in no channel or server. Only its link leads to it, so it allows guests."""
    rules = usual_rules(tx, actor, options.game)
    actor = guests.introduce(tx, actor._replace(place=_NO_CHANNEL), name, None, rules)
    return _open(tx, actor, rules, replace(options, guests=True), rematch_of=None)


def start(tx: Transaction, actor: Actor, match_id: int) -> MatchState:
    match = loading.match_to_run(tx, actor, match_id)
    if match.phase is not Phase.LOBBY:
        raise NotAllowed("This match has already started.")
    access.check_public_play(tx, actor._replace(place=Place(match.channel_id, match.server_id)))
    playing = phases.playing(tx, match)
    if len(playing) < limits.FEWEST_PLAYERS:
        raise NotAllowed(
            Plural(
                "A match needs at least {count} player. Wait for someone to join.",
                "A match needs at least {count} players. Wait for someone to join.",
                limits.FEWEST_PLAYERS,
            )
        )
    drawing.check_drawable(tx, match.server_id, match.rules)
    phases.begin_countdown(tx, match)
    if any(each.id == actor.id for each in playing):
        attention.choose_match(tx, actor, match.id)
    return views.state(tx, match.id)


def end(tx: Transaction, actor: Actor, match_id: int) -> MatchState:
    phases.end(tx, loading.match_to_run(tx, actor, match_id), Ending.STOPPED)
    return views.state(tx, match_id)


def rematch(
    tx: Transaction,
    actor: Actor,
    match_id: int,
    *,
    page_is_on: bool,
    guests_may_start: bool = False,
) -> MatchState:
    """Join this match's rematch. Whoever asks first opens its lobby, and is its starter."""
    earlier = loading.visible_match(tx, actor, match_id)
    if not earlier.is_over:
        raise NotAllowed("This match is not over yet.")
    # Two players who ask at once both write this row, so the second finds the first one's lobby.
    revise_match(tx, earlier.id)
    newest = earlier
    while newest.is_over and (later := matches.rematch_of(tx.db, newest.id)):
        newest = later
    if not newest.is_over:
        if not _may_follow(actor, newest):
            raise NotAllowed("That match is not open to you here.")
        if newest.starter_id == actor.id:
            return views.state(tx, newest.id)
        return players.admit(tx, actor, newest)
    if not _may_open_rematch(actor, earlier, guests_may_start=guests_may_start):
        raise NotAllowed("Wait for the match's starter to offer a rematch.")
    only_ran_it = earlier.starter_id == actor.id and not match_players.load(
        tx.db, earlier, actor.id
    )
    options = MatchOptions(
        rounds=earlier.rounds,
        minutes=earlier.round_seconds // MINUTE,
        guests=earlier.allows_guests and page_is_on,
        starter_plays=not only_ran_it,
    )
    if earlier.channel_id is None:
        actor = actor._replace(place=_NO_CHANNEL)
    revise_match(tx, newest.id)
    return _open(tx, actor, earlier.rules, options, rematch_of=newest.id)


def _may_follow(actor: Actor, rematch: Match) -> bool:
    return rematch.allows_guests or loading.is_in_its_channel(actor, rematch)


def _may_open_rematch(actor: Actor, earlier: Match, *, guests_may_start: bool) -> bool:
    """Someone who only had the link has no right to post a card in the match's channel."""
    if earlier.channel_id is not None:
        return loading.is_in_its_channel(actor, earlier)
    return guests_may_start or not actor.person.is_guest


def _open(
    tx: Transaction, actor: Actor, rules: Rules, options: MatchOptions, *, rematch_of: int | None
) -> MatchState:
    place = actor.place
    limits.check_size(options.rounds, options.minutes)
    if place.dm and not options.guests:
        raise NotAllowed("Nobody else can join a match in this DM. Start it in a server.")
    access.check_not_banned(tx, place.server_id, actor.id)
    access.check_public_play(tx, actor)
    drawing.check_drawable(tx, place.server_id, rules)
    limits.check_room_for_match(tx, actor)
    match = matches.create(
        tx.db,
        rules=rules,
        rounds=options.rounds,
        round_seconds=options.minutes * MINUTE,
        starter_id=actor.id,
        channel_id=place.channel_id,
        reachable=place.reachable,
        invitation=codes.new_invitation() if options.guests else None,
        rematch_of=rematch_of,
        now=tx.now,
        deadline=tx.now + limits.LOBBY_LASTS,
    )
    if rematch_of is not None:
        match_players.copy_removals(tx.db, rematch_of, match.id)
    revise_match(tx, match.id)
    tx.record(MatchPhaseChanged(match.id))
    return players.admit(tx, actor, match) if options.starter_plays else views.state(tx, match.id)
