"""The game that each player last opened or guessed in, in each channel."""

from sqlite3 import Connection


def set_focus(db: Connection, channel_id: int, player_id: int, game_id: int) -> None:
    db.execute(
        """INSERT INTO focus VALUES (?1, ?2, ?3)
           ON CONFLICT DO UPDATE SET game_id = ?3 WHERE game_id != ?3""",
        (channel_id, player_id, game_id),
    )
