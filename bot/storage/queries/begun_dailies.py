"""The dailies that a player has begun, from which their calendar is worked out."""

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
    rows = db.execute(
        """SELECT daily, started_at, mode, status, language
           FROM puzzles p CROSS JOIN games g ON g.puzzle_id = p.id
           WHERE daily IS NOT NULL AND g.player_id = ?""",
        (player_id,),
    )
    return sorted(
        BegunDaily(
            number, started_at, on_its_day=mode == "daily", open=status == "open", language=language
        )
        for number, started_at, mode, status, language in rows
    )
