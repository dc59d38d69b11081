"""The message that lists who has finished a daily in a server."""

from bot.model.messages import StoredCard
from bot.storage.database import Connection


def create(db: Connection, server_id: int, daily: int) -> None:
    db.execute(
        """INSERT INTO daily_cards (server_id, daily) VALUES (?, ?)
           ON CONFLICT (server_id, daily) DO NOTHING""",
        (server_id, daily),
    )


def revise(db: Connection, server_id: int, since: int | None = None) -> None:
    """Mark a server's cards as out of date: all of them, or those from one daily on."""
    db.execute(
        """UPDATE daily_cards SET revision = revision + 1
           WHERE server_id = ? AND daily >= coalesce(?, daily)""",
        (server_id, since),
    )


def revise_those_of(db: Connection, player_id: int) -> None:
    """Mark the cards that may list this player as out of date."""
    db.execute(
        """UPDATE daily_cards SET revision = revision + 1
           WHERE server_id IN (SELECT server_id FROM members WHERE player_id = ?)""",
        (player_id,),
    )


def stale(db: Connection, server_id: int | None) -> list[tuple[int, int, int]]:
    """Return the server, the daily and the revision of each card that is out of date."""
    sql = "SELECT server_id, daily, revision FROM daily_cards WHERE shown < revision"
    if server_id is None:
        return db.execute(sql).fetchall()
    return db.execute(f"{sql} AND server_id = ?", (server_id,)).fetchall()


def load_if_stale(db: Connection, server_id: int, daily: int) -> StoredCard | None:
    row = db.execute(
        """SELECT channel_id, message_id, revision FROM daily_cards
           WHERE server_id = ? AND daily = ? AND shown < revision""",
        (server_id, daily),
    ).fetchone()
    return StoredCard(*row) if row else None


def load(db: Connection, server_id: int, daily: int) -> StoredCard | None:
    row = db.execute(
        """SELECT channel_id, message_id, revision FROM daily_cards
           WHERE server_id = ? AND daily = ?""",
        (server_id, daily),
    ).fetchone()
    return StoredCard(*row) if row else None


def keep_channel(db: Connection, server_id: int, daily: int, channel_id: int) -> None:
    """Store the channel of a card that has not been posted yet."""
    db.execute(
        """UPDATE daily_cards SET channel_id = ?
           WHERE server_id = ? AND daily = ? AND message_id IS NULL""",
        (channel_id, server_id, daily),
    )


def mark_shown(db: Connection, server_id: int, daily: int, shown: StoredCard) -> None:
    db.execute(
        """UPDATE daily_cards SET channel_id = ?, message_id = ?, shown = ?
           WHERE server_id = ? AND daily = ?""",
        (*shown, server_id, daily),
    )


def prune(db: Connection, before_daily: int) -> None:
    db.execute("DELETE FROM daily_cards WHERE daily < ?", (before_daily,))
