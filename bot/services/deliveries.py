"""The record of attempts to send a message, which lets a retry avoid sending it twice."""

from bot.services.context import Transaction
from bot.storage.queries import deliveries


def begin(tx: Transaction, nonce: str) -> float | None:
    """Record an attempt. If an earlier one may have reached Discord, return when it was made."""
    earlier = deliveries.tried_at(tx.db, nonce)
    deliveries.add(tx.db, nonce, tx.now)
    return earlier


def forget(tx: Transaction, nonce: str) -> None:
    """Forget an attempt that is known not to have posted anything."""
    deliveries.delete(tx.db, nonce)
