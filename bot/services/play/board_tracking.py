"""Tracking which message shows each game, and which older ones are still to be deleted."""

from bot.game.days import DAY, MINUTE
from bot.model.events import MessageRetired
from bot.model.messages import BoardMessage, OldBoard
from bot.services.context import Transaction
from bot.storage.queries import board_messages

FIRST_RETRY = MINUTE / 2
LONGEST_RETRY = DAY
LEFTOVERS_A_RUN = 200


def record(
    tx: Transaction, game_id: int, posted: BoardMessage, linger: float = 0
) -> OldBoard | None:
    """Record a board that was posted, and return the message that it outdates, if any.

    That can be the new message itself, if a later board was recorded first.
    """
    if board_messages.is_old(tx.db, posted.message_id):
        # A check of the channel took it for a spare, so it is about to be deleted.
        return OldBoard(posted.message_id, posted.channel_id, FIRST_RETRY)
    older, newer = sorted([board_messages.latest(tx.db, game_id) or posted, posted])
    board_messages.save_latest(tx.db, game_id, newer)
    if older.message_id == newer.message_id:
        return None
    return record_old(tx, older.channel_id, older.message_id, linger)


def record_edit(tx: Transaction, game_id: int, edited: BoardMessage) -> bool:
    """Record a board that was edited in place. Returns False if another has just replaced it."""
    latest = board_messages.latest(tx.db, game_id)
    is_replaced = latest is not None and latest.message_id > edited.message_id
    if is_replaced or board_messages.is_old(tx.db, edited.message_id):
        return False
    if old := record(tx, game_id, edited):
        tx.record(MessageRetired(old.channel_id, old.message_id))
    return True


def retire(tx: Transaction, game_id: int) -> None:
    """Mark a game's board for deletion, although no other replaces it."""
    if message := board_messages.latest(tx.db, game_id):
        record_old(tx, message.channel_id, message.message_id)
        tx.record(MessageRetired(message.channel_id, message.message_id))


def record_old(tx: Transaction, channel_id: int, message_id: int, linger: float = 0) -> OldBoard:
    """`linger` is how many seconds the message is meant to stay before it is deleted."""
    old = OldBoard(message_id, channel_id, linger + FIRST_RETRY)
    board_messages.save_old(tx.db, old, tx.now)
    return old


def forget(tx: Transaction, message_id: int) -> None:
    """Record that an old board has been deleted."""
    board_messages.forget_old(tx.db, message_id)


def claim_leftovers(tx: Transaction) -> list[OldBoard]:
    """Return the old boards that are due another try. Each try doubles the wait for the next."""
    due = board_messages.old_due(tx.db, tx.now, LEFTOVERS_A_RUN)
    for old in due:
        board_messages.save_old(tx.db, old._replace(wait=min(2 * old.wait, LONGEST_RETRY)), tx.now)
    return due
