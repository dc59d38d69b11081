"""What each player did last, which decides the game that their next word goes to."""

from typing import NamedTuple

import orjson

from bot.storage.database import Connection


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
    row = db.execute(
        """SELECT json_array(game_id, used_at, end_seen, private_used_at, prompt_id, given_up_id,
               EXISTS (SELECT 1 FROM games WHERE id = game_id AND status != 'open'))
           FROM current_games WHERE player_id = ?""",
        (player_id,),
    ).fetchone()
    return Current(*orjson.loads(row[0])) if row else Current()


def set_game(db: Connection, player_id: int, game_id: int, now: float, *, private: bool) -> None:
    db.execute(
        """INSERT INTO current_games (player_id, game_id, used_at, private_used_at)
           VALUES (?1, ?2, ?3, coalesce(?4, 0))
           ON CONFLICT (player_id) DO UPDATE SET game_id = ?2, used_at = ?3, end_seen = FALSE,
               private_used_at = coalesce(?4, current_games.private_used_at), prompt_id = NULL""",
        (player_id, game_id, now, now if private else None),
    )


def set_prompt(db: Connection, player_id: int, challenge_id: int | None) -> None:
    db.execute(
        """INSERT INTO current_games (player_id, prompt_id) VALUES (?1, ?2)
           ON CONFLICT (player_id) DO UPDATE SET prompt_id = ?2""",
        (player_id, challenge_id),
    )


def set_given_up(db: Connection, player_id: int, game_id: int) -> None:
    db.execute(
        """INSERT INTO current_games (player_id, given_up_id) VALUES (?1, ?2)
           ON CONFLICT (player_id) DO UPDATE SET given_up_id = ?2""",
        (player_id, game_id),
    )


def mark_end_seen(db: Connection, player_id: int, game_id: int) -> None:
    db.execute(
        "UPDATE current_games SET end_seen = TRUE WHERE player_id = ? AND game_id = ?",
        (player_id, game_id),
    )
