"""Changing many rows a few at a time, so that other writes can run in between."""

from collections.abc import Iterable
from sqlite3 import Connection

SIZE = 500


def run(db: Connection, statements: Iterable[str], **values: object) -> bool:
    """Run statements in order until about `SIZE` rows have changed. True if more may remain.

    Each statement must limit itself to `:size` rows, and must not match a row a second time.
    """
    before = db.total_changes
    for statement in statements:
        db.execute(statement, {"size": SIZE, **values})
        if db.total_changes - before >= SIZE:
            return True
    return False


def delete_totals_sql(where: str) -> str:
    """Return a statement that deletes leaderboard totals with about `:size` credits among them.

    A total goes together with all its credits, so the two agree even if the batches stop early.
    """
    return f"""DELETE FROM totals WHERE (server_id, board, player_id) IN (
        SELECT server_id, board, player_id FROM (
            SELECT *, sum(played) OVER (ROWS UNBOUNDED PRECEDING) - played AS earlier
            FROM (SELECT * FROM totals WHERE {where} LIMIT :size) AS candidates) AS counted
        WHERE earlier < :size)"""
