"""Copying a SQLite database into an empty PostgreSQL one."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import psycopg

from bot.storage.backends.postgres import schema
from bot.storage.backends.postgres.connecting import (
    Connection,
    connect,
    describe_error,
    refuse_transaction_pooler,
)
from bot.storage.backends.sqlite.backup import CannotCopy, migrated_copy
from bot.storage.errors import DatabaseUnavailable, UnusableDatabase

Row = tuple[Any, ...]
Track = Callable[[Iterable[Row], int, str], Iterable[Row]]
"""Shows progress. It is given some rows, their number and the name of the step, and yields them."""


def copy_to_postgres(path: Path, url: str, track: Track) -> dict[str, int]:
    """Return each table's number of rows. The SQLite file is not changed."""
    try:
        refuse_transaction_pooler(url)
        with migrated_copy(path) as source, closing(connect(url)) as target, target.transaction():
            tables = _parents_first(source)
            _prepare(target, tables)
            counts = {table: _copy_table(source, target, table, track) for table in tables}
            _carry_ids_on(source, target)
            for table, count in counts.items():
                _check_table(source, target, table, count, track)
            target.execute("ANALYZE")
    except (UnusableDatabase, DatabaseUnavailable) as error:
        raise CannotCopy(f"The PostgreSQL database cannot be used: {error}.") from None
    except psycopg.Error as error:
        raise CannotCopy(f"The copy failed: {describe_error(error)}.") from None
    _vacuum(url)
    return counts


def _vacuum(url: str) -> None:
    """Until new rows are vacuumed, a leaderboard cannot be read from its index alone.

    The copy is already committed, and PostgreSQL would vacuum it later, so a failure is harmless.
    """
    with suppress(psycopg.Error, UnusableDatabase, DatabaseUnavailable), connect(url) as target:
        target.execute("VACUUM")


def _parents_first(source: sqlite3.Connection) -> list[str]:
    names = source.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    )
    parents = {
        name: [row[2] for row in source.execute("SELECT * FROM pragma_foreign_key_list(?)", [name])]
        for (name,) in names.fetchall()
    }
    # A table may refer to itself. PostgreSQL checks that only once all its rows are copied.
    others = {name: set(found) - {name} for name, found in parents.items()}
    return list(TopologicalSorter(others).static_order())


def _prepare(target: Connection, tables: list[str]) -> None:
    """Create the tables. They may exist already, if they have never held any data."""
    if schema.is_in_use(target):
        raise UnusableDatabase("a bot is running on it")
    if not schema.version_of(target) and schema.table_names(target):
        raise UnusableDatabase("it is not empty. Create a new database for the copy")
    schema.migrate(target)
    if unknown := set(tables) - schema.table_names(target):
        raise CannotCopy(f"The SQLite file has a table that is not the bot's: {min(unknown)}.")
    target.execute(f"LOCK TABLE {', '.join(tables)}".encode())
    # Each new database makes up a key. The copied hashes need the key that they were made with.
    target.execute("DELETE FROM tombstone_key")
    if any(target.execute(f"SELECT 1 FROM {each} LIMIT 1".encode()).fetchone() for each in tables):
        raise UnusableDatabase("it is not empty. Create a new database for the copy")
    target.execute("SET CONSTRAINTS ALL IMMEDIATE")


def _copy_table(source: sqlite3.Connection, target: Connection, table: str, track: Track) -> int:
    [(count,)] = source.execute(f"SELECT count(*) FROM {table}")
    # A trigger would add each credit to a total that already includes it.
    target.execute(f"ALTER TABLE {table} DISABLE TRIGGER USER".encode())
    with target.cursor().copy(f"COPY {table} FROM STDIN".encode()) as copy:
        for row in track(_rows(source, table), count, f"Copying {table}"):
            copy.write_row(row)
    target.execute(f"ALTER TABLE {table} ENABLE TRIGGER USER".encode())
    return int(count)


def _rows(source: sqlite3.Connection, table: str) -> Iterator[Row]:
    """PostgreSQL cannot store a NUL character, so those are left out."""
    for row in source.execute(f"SELECT * FROM {table}"):
        yield tuple(each.replace("\0", "") if isinstance(each, str) else each for each in row)


def _carry_ids_on(source: sqlite3.Connection, target: Connection) -> None:
    """Old buttons hold the ids of deleted rows too, so no new row may be given one of those."""
    highest_ever = dict(source.execute("SELECT name, seq FROM sqlite_sequence"))
    numbered = target.execute(
        """SELECT table_name FROM information_schema.columns
           WHERE table_schema = current_schema() AND is_identity = 'YES'"""
    )
    for (table,) in numbered.fetchall():
        [(highest,)] = source.execute(f"SELECT coalesce(max(id), 0) FROM {table}")
        target.execute(
            "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s, false)",
            (table, max(highest, highest_ever.get(table, 0)) + 1),
        )


def _check_table(
    source: sqlite3.Connection, target: Connection, table: str, count: int, track: Track
) -> None:
    with target.cursor("copied") as copied:
        copied.itersize = 10_000
        copied.execute(f"SELECT * FROM {table}".encode())
        if _checksum(track(copied, count, f"Checking {table}")) != _checksum(_rows(source, table)):
            raise CannotCopy(f"The copy of {table} differs from the original, so nothing was kept.")


def _checksum(rows: Iterable[Row]) -> int:
    """The order of the rows does not matter. SQLite's 1 has the same hash as PostgreSQL's True."""
    return sum(map(hash, rows))
