"""The dailies that a player has begun, from which their calendar is worked out."""

import json
from typing import NamedTuple

from bot.storage.database import Connection


class BegunDaily(NamedTuple):
    number: int
    started_at: float
    on_its_day: bool
    """Whether it was today's daily when the player began it, and not a past one."""
    open: bool
    language: str


def of_player(db: Connection, player_id: int) -> list[BegunDaily]:
    (found,) = db.execute(
        """SELECT json_group_array(
               json_array(daily, started_at, mode = 'daily', status = 'open', language))
           FROM puzzles p CROSS JOIN games g ON g.puzzle_id = p.id
           WHERE daily IS NOT NULL AND g.player_id = ?""",
        (player_id,),
    ).fetchone()
    return sorted(map(BegunDaily._make, json.loads(found or "[]")))
