"""Deleting a player's data."""

from bot.game.days import DAY
from bot.game.errors import NextStep
from bot.model.events import PlayerDeleted, SignedOut
from bot.model.players import is_guest
from bot.services.challenges.limits import CHALLENGE_LASTS
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.matches.players import erase_batch as erase_matches_batch
from bot.services.revisions import revise_assignment
from bot.storage.queries import assignments, champions, daily_cards, guests, privacy, tombstones

GUESTS_KEPT = 30 * DAY


def delete(tx: Transaction, actor: Actor, player_id: int) -> bool:
    """Begin to delete a player's data. Returns True if `delete_batch` must finish the job."""
    if player_id != actor.id:
        raise NotAllowed("That button is someone else's.", next_step=NextStep.DELETE_OWN_DATA)
    privacy.request_deletion(tx.db, player_id)
    tx.record(SignedOut(player_id))
    return delete_batch(tx, player_id)


def pending_deletions(tx: Transaction) -> list[int]:
    return privacy.pending_deletions(tx.db)


def forget_guests_batch(tx: Transaction) -> bool:
    """Delete some of the data of the guest who has been idle longest. Returns False when done."""
    idle = guests.idle_since(tx.db, tx.now - GUESTS_KEPT, 1)
    for guest_id in idle:
        _erase_batch(tx, guest_id)
    return bool(idle)


def delete_batch(tx: Transaction, player_id: int) -> bool:
    """Carry on with a deletion that the player asked for. Returns False when it is done."""
    return player_id in pending_deletions(tx) and _erase_batch(tx, player_id)


def _erase_batch(tx: Transaction, player_id: int) -> bool:
    since = tx.now - CHALLENGE_LASTS
    if privacy.erase_history_batch(tx.db, player_id, since) or erase_matches_batch(tx, player_id):
        return True
    # A guest's id is never used again, so nothing needs to be remembered about it.
    if not is_guest(player_id):
        _leave_tombstones(tx, player_id, since)
    daily_cards.revise_those_of(tx.db, player_id)
    champions.take_from(tx.db, player_id)
    for assignment, _ in assignments.of_player(tx.db, player_id):
        revise_assignment(tx, assignment.id)
    privacy.erase(tx.db, player_id)
    tx.record(PlayerDeleted(player_id))
    return False


def _leave_tombstones(tx: Transaction, player_id: int, since: float) -> None:
    # Tombstones stop the player from trying again at a word that they know. They last as long as a
    # challenge does, because no puzzle stays open longer than that.
    for puzzle_id in privacy.puzzles_known(tx.db, player_id, since):
        tombstones.add_tombstone(tx.db, player_id, puzzle_id, tx.now + CHALLENGE_LASTS)
    tombstones.add_tombstone(tx.db, player_id, tombstones.RESULTS, None)
    tombstones.save_deletion_time(tx.db, player_id, tx.now)
