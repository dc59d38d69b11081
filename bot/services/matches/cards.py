"""The record of what a match's card shows in its channel."""

from bot.services.context import Transaction
from bot.services.matches.views import MatchState
from bot.services.revisions import revise_match
from bot.storage.queries import matches


def stale(tx: Transaction) -> dict[int, int | None]:
    """Return the server of each match whose card or announcement may be behind."""
    return matches.stale(tx.db)


def mark_shown(tx: Transaction, shown: MatchState, card_id: int | None) -> None:
    match = shown.match
    matches.mark_shown(
        tx.db, match.id, revision=match.revision, guesses=shown.guesses_made, card_id=card_id
    )


def mark_announced(tx: Transaction, match_id: int) -> None:
    matches.set_announcement_due(tx.db, match_id, due=False)


def mark_unreachable(tx: Transaction, match_id: int) -> None:
    matches.set_reachable(tx.db, match_id, reachable=False)


def mark_reachable(tx: Transaction, match_id: int) -> None:
    matches.set_reachable(tx.db, match_id, reachable=True)
    revise_match(tx, match_id)
