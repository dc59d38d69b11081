"""The games that each player has used lately."""

from typing import NamedTuple

from bot.storage.database import Connection


class Use(NamedTuple):
    subject: str
    """This names a game, a prompt, or a channel with all its shared games."""
    channel_id: int
    """Where the player was, or 0 if they were in no channel."""
    used_at: float


def add(db: Connection, player_id: int, use: Use) -> None:
    """Nothing is stored about someone who has never played."""
    db.execute(
        """INSERT INTO game_uses
           SELECT id, :subject, :channel_id, :used_at,
               (SELECT coalesce(max(serial), 0) + 1 FROM game_uses WHERE player_id = :player)
           FROM players WHERE id = :player
           ON CONFLICT (player_id, subject, channel_id)
               DO UPDATE SET used_at = excluded.used_at, serial = excluded.serial""",
        {"player": player_id, **use._asdict()},
    )


def of_player(db: Connection, player_id: int) -> list[Use]:
    """Return the newest first."""
    rows = db.execute(
        """SELECT subject, channel_id, used_at FROM game_uses
           WHERE player_id = ? ORDER BY serial DESC""",
        (player_id,),
    )
    return [Use(*row) for row in rows]


def forget(db: Connection, player_id: int) -> None:
    db.execute("DELETE FROM game_uses WHERE player_id = ?", (player_id,))


def forget_one(db: Connection, player_id: int, subject: str) -> None:
    db.execute("DELETE FROM game_uses WHERE player_id = ? AND subject = ?", (player_id, subject))


def prune(db: Connection, before: float) -> None:
    db.execute("DELETE FROM game_uses WHERE used_at < ?", (before,))
