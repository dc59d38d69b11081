"""The game that each player last chose."""

from typing import NamedTuple

from bot.storage.database import Connection


class Current(NamedTuple):
    chosen: str | None = None
    """The subject, as in `game_uses`, that the player last chose."""
    game_id: int | None = None
    """The game that they last chose, even if they have chosen a prompt since."""
    used_at: float = 0
    end_seen: bool = False
    """Whether the player has been told that this game was closed or has expired."""


def load(db: Connection, player_id: int) -> Current:
    sql = "SELECT chosen, game_id, used_at, end_seen FROM current_games WHERE player_id = ?"
    if (row := db.execute(sql, (player_id,)).fetchone()) is None:
        return Current()
    chosen, game_id, used_at, end_seen = row
    return Current(chosen, game_id, used_at, end_seen=bool(end_seen))


def set_game(db: Connection, player_id: int, subject: str, game_id: int, now: float) -> None:
    db.execute(
        """INSERT INTO current_games (player_id, chosen, game_id, used_at)
           VALUES (:player, :subject, :game, :now) ON CONFLICT (player_id) DO UPDATE
               SET chosen = :subject, game_id = :game, used_at = :now, end_seen = FALSE""",
        {"player": player_id, "subject": subject, "game": game_id, "now": now},
    )


def set_chosen(db: Connection, player_id: int, subject: str | None) -> None:
    db.execute(
        """INSERT INTO current_games (player_id, chosen) VALUES (:player, :subject)
           ON CONFLICT (player_id) DO UPDATE SET chosen = :subject""",
        {"player": player_id, "subject": subject},
    )


def set_given_up(db: Connection, player_id: int, game_id: int) -> None:
    db.execute(
        """INSERT INTO current_games (player_id, given_up_id) VALUES (:player, :game)
           ON CONFLICT (player_id) DO UPDATE SET given_up_id = :game""",
        {"player": player_id, "game": game_id},
    )


def mark_end_seen(db: Connection, player_id: int, game_id: int) -> None:
    db.execute(
        "UPDATE current_games SET end_seen = TRUE WHERE player_id = ? AND game_id = ?",
        (player_id, game_id),
    )
