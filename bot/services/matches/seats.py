"""What differs from one viewer of a match to the next. It is much less to read than the match."""

from dataclasses import dataclass

from bot.model.matches import Match, Presence
from bot.services.context import Actor, Transaction
from bot.services.matches import loading, views
from bot.services.play.boards import Board
from bot.storage.queries import match_players, matches


@dataclass(frozen=True)
class Seat:
    match: Match
    viewer_id: int
    is_listed: bool
    """Whether the viewer is in the standings."""
    may_run: bool
    board: Board | None
    """The viewer's own, in the latest round."""


@dataclass(frozen=True)
class WaitingRound:
    match: Match
    game_id: int


def waiting_round(tx: Transaction, actor: Actor, shown_match_id: int | None) -> WaitingRound | None:
    """Return a round whose clock is running for the player, in a match that they are not shown."""
    for match_id, game_id in matches.open_rounds_of(tx.db, actor.id).items():
        if match_id != shown_match_id:
            return WaitingRound(loading.load_match(tx, match_id), game_id)
    return None


def seat_in(tx: Transaction, actor: Actor, match_id: int) -> Seat:
    """Refuse anyone who may not watch the match."""
    match = loading.visible_match(tx, actor, match_id)
    player = match_players.load(tx.db, match, actor.id)
    return Seat(
        match,
        actor.id,
        is_listed=player is not None and player.presence is not Presence.REMOVED,
        may_run=loading.may_run(actor, match),
        board=views.boards_of(tx, match_id, [actor.id]).get(actor.id),
    )
