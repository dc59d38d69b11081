"""The lasting failures of the bot's messages in each server."""

from bot.model.messages import DeliveryFailure
from bot.storage.database import Connection


def save(db: Connection, failure: DeliveryFailure) -> None:
    db.execute(
        """INSERT INTO delivery_failures
           SELECT id, :channel_id, :action, :cause, :at FROM servers WHERE id = :server_id
           ON CONFLICT (server_id, channel_id, action) DO UPDATE SET cause = :cause, at = :at""",
        failure._asdict() | {"channel_id": failure.channel_id or 0},
    )


def of_server(db: Connection, server_id: int) -> list[DeliveryFailure]:
    """Return the newest first."""
    rows = db.execute(
        """SELECT server_id, nullif(channel_id, 0), action, cause, at FROM delivery_failures
           WHERE server_id = ? ORDER BY at DESC""",
        (server_id,),
    )
    return [DeliveryFailure(*row) for row in rows]


def prune(db: Connection, before: float) -> None:
    db.execute("DELETE FROM delivery_failures WHERE at < ?", (before,))
