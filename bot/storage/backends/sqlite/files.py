"""The database as files on a disk: who may open them, and what to check before that."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.storage.backends.sqlite.schema import version_of
from bot.storage.errors import UnusableDatabase

LOCK_WAIT = 1.5
"""Seconds to wait for another program's lock before a write is given up."""


def reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def beside(path: Path, kind: str) -> Path:
    """One of the files that go with a database, such as its "wal"."""
    return path.with_name(f"{path.name}-{kind}")


def connect_read_only(path: Path, *, at_rest: bool = False) -> sqlite3.Connection:
    """A file `at_rest` has no writer and no log, so it can be read on a read-only disk too."""
    uri = f"{path.as_uri()}?mode=ro&immutable={at_rest:d}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, timeout=LOCK_WAIT)


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Keep every bot from opening this database, or refuse if one has."""
    # On a file that it may only read, SQLite takes a weaker lock unless something is written.
    taking = "BEGIN EXCLUSIVE; PRAGMA user_version = 1"
    with _lock(path, taking, "the bot is running. Stop it first"):
        yield


@contextmanager
def shared_use(path: Path) -> Iterator[None]:
    if path.exists() and not path.is_file():
        raise UnusableDatabase("it is not a file")
    with _lock(path, "BEGIN; SELECT * FROM sqlite_master", "it is being restored"):
        yield


@contextmanager
def _lock(path: Path, taking: str, if_taken: str) -> Iterator[None]:
    """A transaction on an empty second database: a portable lock that dies with its process."""
    with closing(sqlite3.connect(beside(path, "lock"), isolation_level=None, timeout=0)) as lock:
        try:
            lock.executescript(f"PRAGMA journal_mode = MEMORY; {taking}")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise UnusableDatabase(if_taken) from None
        yield


def look_before_opening(path: Path) -> None:
    """Refuse early what a writing connection would change merely by opening and closing."""
    if not path.exists():
        return
    # It would leave read-only side files, which keep the database read-only once that is mended.
    if not os.access(path, os.W_OK):
        raise UnusableDatabase("it is read-only")
    # It would fold the log of a newer release, if that was killed, into the file.
    if beside(path, "wal").exists():
        with closing(connect_read_only(path)) as db:
            version_of(db)
