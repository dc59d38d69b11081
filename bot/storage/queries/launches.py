"""What each player's Activity is to open next."""

from bot.model.web import Launch
from bot.storage.database import Connection


def save(db: Connection, player_id: int, launch: Launch) -> None:
    db.execute(
        """INSERT INTO launches (player_id, channel_id, game_id, match_id, expires_at)
           VALUES (:player, :channel_id, :game_id, :match_id, :expires_at)
           ON CONFLICT (player_id) DO UPDATE SET channel_id = :channel_id, game_id = :game_id,
               match_id = :match_id, expires_at = :expires_at""",
        {"player": player_id, **launch._asdict()},
    )


def load(db: Connection, player_id: int) -> Launch | None:
    sql = "SELECT channel_id, expires_at, game_id, match_id FROM launches WHERE player_id = ?"
    row = db.execute(sql, (player_id,)).fetchone()
    return Launch(*row) if row else None


def remove(db: Connection, player_id: int) -> None:
    db.execute("DELETE FROM launches WHERE player_id = ?", (player_id,))


def prune(db: Connection, now: float) -> None:
    db.execute("DELETE FROM launches WHERE expires_at <= ?", (now,))
