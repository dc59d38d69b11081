"""Deleting a player's data."""

from bot.game.errors import NextStep
from bot.model.events import (
    PlayerDeleted,
)
from bot.services.challenges.limits import CHALLENGE_LASTS
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.revisions import revise_assignment
from bot.storage.queries import assignments, champions, daily_cards, privacy, tombstones


def delete(tx: Transaction, actor: Actor, player_id: int) -> bool:
    """Begin to delete a player's data. Returns True if `delete_batch` must finish the job."""
    if player_id != actor.id:
        raise NotAllowed("That button is someone else's.", next_step=NextStep.DELETE_OWN_DATA)
    privacy.request_deletion(tx.db, player_id)
    return delete_batch(tx, player_id)


def pending_deletions(tx: Transaction) -> list[int]:
    return privacy.pending_deletions(tx.db)


def delete_batch(tx: Transaction, player_id: int) -> bool:
    """Carry on with a deletion that the player asked for. Returns False when it is done."""
    if player_id not in pending_deletions(tx):
        return False
    since = tx.now - CHALLENGE_LASTS
    if privacy.erase_history_batch(tx.db, player_id, since):
        return True
    # Tombstones stop the player from trying again at a word that they know. They last as long as a
    # challenge does, because no puzzle stays open longer than that.
    for puzzle_id in privacy.puzzles_known(tx.db, player_id, since):
        tombstones.add_tombstone(tx.db, player_id, puzzle_id, tx.now + CHALLENGE_LASTS)
    tombstones.add_tombstone(tx.db, player_id, tombstones.RESULTS, None)
    tombstones.save_deletion_time(tx.db, player_id, tx.now)
    daily_cards.revise_those_of(tx.db, player_id)
    champions.take_from(tx.db, player_id)
    for assignment, _ in assignments.of_player(tx.db, player_id):
        revise_assignment(tx, assignment.id)
    privacy.erase(tx.db, player_id)
    tx.record(PlayerDeleted(player_id))
    return False
