"""The badges that each player has earned."""

from bot.model.scores import Badge
from bot.storage.database import Connection


def add(db: Connection, player_id: int, badge: Badge, game_id: int | None, now: float) -> None:
    """Give a badge, unless the player has it already or has been deleted."""
    db.execute(
        """INSERT INTO badges SELECT id, ?, ?, ? FROM players WHERE id = ?
           ON CONFLICT (player_id, badge) DO NOTHING""",
        (badge, game_id, now, player_id),
    )


def of_player(db: Connection, player_id: int) -> dict[Badge, float]:
    """Return when each of a player's badges was earned."""
    rows = db.execute(
        "SELECT badge, earned_at FROM badges WHERE player_id = ? ORDER BY badge", (player_id,)
    )
    return {Badge(badge): earned_at for badge, earned_at in rows}


def earned_in(db: Connection, game_id: int) -> list[tuple[int, Badge]]:
    rows = db.execute(
        "SELECT player_id, badge FROM badges WHERE game_id = ? ORDER BY player_id, badge",
        (game_id,),
    )
    return [(player_id, Badge(badge)) for player_id, badge in rows]
