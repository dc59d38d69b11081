"""Who is to get, holds, or is to lose a server's champion role."""

from collections.abc import Iterable

from bot.model.servers import RoleChange, RoleState
from bot.storage.database import Connection


def current(db: Connection, server_id: int) -> list[int]:
    sql = "SELECT player_id FROM champions WHERE server_id = ? AND state != 'take'"
    return [player_id for (player_id,) in db.execute(sql, (server_id,))]


def replace(db: Connection, server_id: int, role_id: int | None, winners: Iterable[int]) -> None:
    """Mark the role to be taken from its holders, and given to the winners."""
    db.execute("UPDATE champions SET state = 'take' WHERE server_id = ?", (server_id,))
    for player_id in winners if role_id else ():
        db.execute(
            """INSERT INTO champions SELECT ?, id, ?, 'give' FROM players WHERE id = ?
               ON CONFLICT (server_id, player_id, role_id) DO UPDATE SET state = 'give'""",
            (server_id, role_id, player_id),
        )


def take_from(db: Connection, player_id: int, server_id: int | None = None) -> None:
    """Mark a player's role to be taken, in one server or in all."""
    db.execute(
        """UPDATE champions SET state = 'take'
           WHERE player_id = ? AND server_id = coalesce(?, server_id)""",
        (player_id, server_id),
    )


def pending(db: Connection, server_id: int | None = None) -> list[RoleChange]:
    rows = db.execute(
        "SELECT * FROM champions WHERE state != 'held' AND server_id = coalesce(?, server_id)",
        (server_id,),
    )
    return [
        RoleChange(server, player, role, RoleState(state)) for server, player, role, state in rows
    ]


def complete(db: Connection, change: RoleChange) -> None:
    """Record a change as made, unless another has been asked for meanwhile."""
    verb = (
        "DELETE FROM champions"
        if change.state is RoleState.TAKE
        else "UPDATE champions SET state = 'held'"
    )
    db.execute(
        f"{verb} WHERE server_id = ? AND player_id = ? AND role_id = ? AND state = ?", change
    )


def servers_of(db: Connection, player_id: int) -> list[int]:
    sql = "SELECT DISTINCT server_id FROM champions WHERE player_id = ?"
    return [server_id for (server_id,) in db.execute(sql, (player_id,))]
