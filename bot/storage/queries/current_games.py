"""What each player did last, which decides the game that their next word goes to."""

from typing import NamedTuple

from bot.storage.database import Connection, named_rows


class Current(NamedTuple):
    game_id: int | None = None
    used_at: float = 0
    end_seen: bool = False
    """Whether the player has been told that this game was closed or has expired."""
    private_used_at: float = 0
    """When the player last used any private game."""
    prompt_id: int | None = None
    """A prompt for a secret, while the player has used no game since starting it."""
    given_up_id: int | None = None
    has_ended: bool = False


def load(db: Connection, player_id: int) -> Current:
    rows = db.execute(
        """SELECT game_id, used_at, end_seen, private_used_at, prompt_id, given_up_id,
               EXISTS (SELECT 1 FROM games WHERE id = game_id AND status != 'open') AS has_ended
           FROM current_games WHERE player_id = ?""",
        (player_id,),
    )
    if not (found := named_rows(rows)):
        return Current()
    [row] = found
    return Current(
        game_id=row["game_id"],
        used_at=row["used_at"],
        end_seen=bool(row["end_seen"]),
        private_used_at=row["private_used_at"],
        prompt_id=row["prompt_id"],
        given_up_id=row["given_up_id"],
        has_ended=bool(row["has_ended"]),
    )


def set_game(db: Connection, player_id: int, game_id: int, now: float, *, private: bool) -> None:
    db.execute(
        """INSERT INTO current_games (player_id, game_id, used_at) VALUES (:player, :game, :now)
           ON CONFLICT (player_id) DO UPDATE
               SET game_id = :game, used_at = :now, end_seen = FALSE, prompt_id = NULL""",
        {"player": player_id, "game": game_id, "now": now},
    )
    if private:
        sql = "UPDATE current_games SET private_used_at = ? WHERE player_id = ?"
        db.execute(sql, (now, player_id))


def set_prompt(db: Connection, player_id: int, challenge_id: int | None) -> None:
    db.execute(
        """INSERT INTO current_games (player_id, prompt_id) VALUES (:player, :prompt)
           ON CONFLICT (player_id) DO UPDATE SET prompt_id = :prompt""",
        {"player": player_id, "prompt": challenge_id},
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
