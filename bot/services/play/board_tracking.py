"""Tracking which message shows each game, and which older ones are still to be deleted."""

from collections.abc import Sequence

from bot.game.days import DAY, MINUTE
from bot.model.messages import BoardMessage, OldBoard
from bot.services.context import Transaction
from bot.storage.queries import board_messages

FIRST_RETRY = MINUTE / 2
LONGEST_RETRY = DAY
LEFTOVERS_A_RUN = 200


def record(
    tx: Transaction, posts: Sequence[tuple[int, BoardMessage]], deleted: Sequence[int]
) -> list[OldBoard | None]:
    """Record the boards that were posted for some games, and forget the deleted ones.

    For each post, this returns the message that it outdates, if any. That can be the new message
    itself, if a later board was recorded first.
    """
    board_messages.forget_old(tx.db, deleted)
    latest = board_messages.latest_of(tx.db, [game_id for game_id, _ in posts])
    outdated: list[OldBoard | None] = []
    for game_id, posted in posts:
        older, latest[game_id] = sorted([latest.get(game_id, posted), posted])
        is_replaced = older.message_id != latest[game_id].message_id
        outdated.append(
            OldBoard(older.message_id, older.channel_id, FIRST_RETRY) if is_replaced else None
        )
    board_messages.save_latest(tx.db, latest)
    board_messages.save_old(tx.db, filter(None, outdated), tx.now)
    return outdated


def record_edit(tx: Transaction, game_id: int, edited: BoardMessage) -> bool:
    """Record a board that was edited in place. Returns False if another has just replaced it."""
    latest = board_messages.latest(tx.db, game_id)
    if latest is not None and latest.message_id > edited.message_id:
        return False
    record(tx, [(game_id, edited)], ())
    return True


def retire(tx: Transaction, game_id: int) -> OldBoard | None:
    """Mark a game's board for deletion, although no other replaces it."""
    message = board_messages.latest(tx.db, game_id)
    return message and record_old(tx, message.channel_id, message.message_id)


def record_old(tx: Transaction, channel_id: int, message_id: int) -> OldBoard:
    old = OldBoard(message_id, channel_id, FIRST_RETRY)
    board_messages.save_old(tx.db, [old], tx.now)
    return old


def claim_leftovers(tx: Transaction, deleted: Sequence[int]) -> list[OldBoard]:
    """Return the old boards that are due another try. Each try doubles the wait for the next."""
    board_messages.forget_old(tx.db, deleted)
    due = board_messages.old_due(tx.db, tx.now, LEFTOVERS_A_RUN)
    for old in due:
        board_messages.save_old(
            tx.db, [old._replace(wait=min(2 * old.wait, LONGEST_RETRY))], tx.now
        )
    return due
