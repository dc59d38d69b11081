"""The servers in which each daily game was played. The table is called `venues`."""

from bot.storage.database import Connection


def add(db: Connection, game_id: int, server_id: int) -> None:
    sql = "INSERT INTO venues (game_id, server_id) VALUES (?, ?) ON CONFLICT DO NOTHING"
    db.execute(sql, (game_id, server_id))


def any_has_card(db: Connection, game_id: int, code: str) -> bool:
    """Whether a game in this language will be on the daily card of one of its servers."""
    found = db.execute(
        """SELECT 1 FROM venues JOIN servers ON id = server_id
           WHERE game_id = ? AND recap_channel_id IS NOT NULL AND coalesce(language, 'en') = ?""",
        (game_id, code),
    )
    return found.fetchone() is not None


def of_game(db: Connection, game_id: int) -> list[int]:
    rows = db.execute("SELECT server_id FROM venues WHERE game_id = ?", (game_id,))
    return [server_id for (server_id,) in rows]
