"""How much the bot is played. This reads only columns that every format has."""

from typing import NamedTuple

from bot.storage.database import Connection


class Usage(NamedTuple):
    players: int
    games: int


def since(db: Connection, moment: float) -> Usage:
    """Count by guesses, because a game channel starts rounds whether or not anybody plays."""
    row = db.execute(
        "SELECT COUNT(DISTINCT player_id), COUNT(DISTINCT game_id) FROM guesses WHERE at >= ?",
        (moment,),
    ).fetchone()
    return Usage(*row)
