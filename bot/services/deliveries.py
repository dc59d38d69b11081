"""The record of attempts to send a message, so that none is sent twice, and of lasting failures."""

from bot.model.messages import DeliveryFailure
from bot.services.context import Transaction
from bot.storage.queries import deliveries, delivery_failures


def begin(tx: Transaction, nonce: str) -> float | None:
    """Record an attempt. If an earlier one may have reached Discord, return when it was made."""
    earlier = deliveries.tried_at(tx.db, nonce)
    deliveries.add(tx.db, nonce, tx.now)
    return earlier


def tried_at(tx: Transaction, nonce: str) -> float | None:
    return deliveries.tried_at(tx.db, nonce)


def forget(tx: Transaction, nonce: str) -> None:
    """Forget an attempt that is known not to have posted anything."""
    deliveries.delete(tx.db, nonce)


def record_failure(tx: Transaction, failure: DeliveryFailure) -> None:
    delivery_failures.save(tx.db, failure)


def failures_in(tx: Transaction, server_id: int) -> list[DeliveryFailure]:
    return delivery_failures.of_server(tx.db, server_id)
