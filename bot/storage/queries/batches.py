"""Changing many rows a few at a time, so that other writes can run in between."""

from collections.abc import Iterable, Sequence

from bot.storage.database import Connection

SIZE = 500

_ONE_TOTAL = "server_id = ? AND board = ? AND player_id = ?"


def run(db: Connection, statements: Iterable[str], **values: object) -> bool:
    """Run statements in order until about `SIZE` rows have changed. True if more may remain.

    Each statement must limit itself to `:size` rows, and must not match a row a second time.
    """
    changed = 0
    for statement in statements:
        changed += db.execute(statement, {"size": SIZE, **values}).rowcount
        if changed >= SIZE:
            return True
    return False


def delete_totals(db: Connection, where: str, **values: object) -> bool:
    """Delete about `SIZE` credits from the totals that match `where`. True if more may remain.

    Each total stays equal to the sum of its credits, even if the batches stop early.
    """
    room = SIZE
    found = db.execute(
        f"SELECT played, server_id, board, player_id FROM totals WHERE {where} LIMIT :size",
        {"size": SIZE, **values},
    )
    for played, *key in found.fetchall():
        if played > room:
            _delete_newest_credits(db, key, room)
        else:
            db.execute(f"DELETE FROM totals WHERE {_ONE_TOTAL}", key)
        room -= played
        if room <= 0:
            return True
    return False


def _delete_newest_credits(db: Connection, key: Sequence[object], count: int) -> None:
    deleted = db.execute(
        f"""DELETE FROM credits WHERE (server_id, board, player_id, at, game_id) IN (
                SELECT server_id, board, player_id, at, game_id FROM credits WHERE {_ONE_TOTAL}
                ORDER BY at DESC LIMIT ?)
            RETURNING points, won_in""",
        (*key, count),
    ).fetchall()
    points = sum(points for points, _ in deleted)
    won = sum(won_in > 0 for _, won_in in deleted)
    db.execute(
        f"""UPDATE totals SET points = points - ?, won = won - ?, played = played - ?
            WHERE {_ONE_TOTAL}""",
        (points, won, count, *key),
    )
