"""The record of what a match's card shows in its channel."""

from bot.model.matches import Match
from bot.services import access
from bot.services.context import Transaction
from bot.services.matches.views import MatchState
from bot.services.play import board_tracking
from bot.services.revisions import revise_match
from bot.storage.queries import matches


def stale(tx: Transaction) -> dict[int, int | None]:
    """Return the server of each match whose card or announcement may be behind."""
    return matches.stale(tx.db)


def may_post(tx: Transaction, match: Match) -> bool:
    return access.may_post_in(tx, match.server_id, match.channel_id)


def mark_shown(tx: Transaction, shown: MatchState, card_id: int | None) -> None:
    match = shown.match
    matches.mark_shown(
        tx.db, match.id, revision=match.revision, guesses=shown.guesses_made, card_id=card_id
    )


def mark_behind(tx: Transaction, match_id: int) -> None:
    matches.mark_shown(tx.db, match_id, revision=0, guesses=0, card_id=None)


def adopt(tx: Transaction, match_id: int, channel_id: int, message_id: int) -> int | None:
    """Record a card that was found in a channel. If there are two, return the older one's id."""
    match = matches.load(tx.db, match_id)
    if match is None or match.channel_id != channel_id or match.card_id == message_id:
        return None
    older, newer = sorted([match.card_id or 0, message_id])
    if newer == message_id:
        matches.mark_shown(tx.db, match_id, revision=match.shown, guesses=0, card_id=message_id)
        revise_match(tx, match_id)
    return board_tracking.record_old(tx, channel_id, older).message_id if older else None


def mark_announced(tx: Transaction, match_id: int) -> None:
    matches.set_announcement_due(tx.db, match_id, due=False)


def mark_unreachable(tx: Transaction, match_id: int) -> None:
    matches.set_reachable(tx.db, match_id, reachable=False)


def mark_reachable(tx: Transaction, match_id: int) -> None:
    matches.set_reachable(tx.db, match_id, reachable=True)
    revise_match(tx, match_id)
