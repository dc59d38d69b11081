"""The dailies in which someone scored for a server. Its streak is counted from these."""

from collections.abc import Iterator

from bot.storage.database import Connection


def add(db: Connection, server_id: int, daily: int) -> None:
    db.execute("INSERT INTO winning_days VALUES (?, ?) ON CONFLICT DO NOTHING", (server_id, daily))


def remove(db: Connection, server_id: int, daily: int) -> None:
    db.execute("DELETE FROM winning_days WHERE server_id = ? AND daily = ?", (server_id, daily))


def clear(db: Connection, server_id: int) -> None:
    db.execute("DELETE FROM winning_days WHERE server_id = ?", (server_id,))


def latest_first(db: Connection, server_id: int, until: int) -> Iterator[int]:
    sql = "SELECT daily FROM winning_days WHERE server_id = ? AND daily <= ? ORDER BY daily DESC"
    return (daily for (daily,) in db.execute(sql, (server_id, until)))
