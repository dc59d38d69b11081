"""Lock the database's files, and check them before they are opened."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bot.storage.backends.sqlite.schema import version_of
from bot.storage.errors import UnusableDatabase

LOCK_WAIT = 1.5
"""How many seconds a write waits for another program's lock before it fails."""

# The PRAGMA forces a write. Without one, SQLite would silently take a weaker lock if the lock file
# were read-only.
_EXCLUSIVE_LOCK = "BEGIN EXCLUSIVE; PRAGMA user_version = 1"
_ONE_WRITER_LOCK = "BEGIN IMMEDIATE; PRAGMA user_version = 1"
_SHARED_LOCK = "BEGIN; SELECT * FROM sqlite_master"


def is_damage(error: Exception) -> bool:
    """Whether SQLite failed because the file's contents are corrupt."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def describe_error(error: Exception) -> str:
    """Return an error's message, without the number and path that an `OSError` adds."""
    return getattr(error, "strerror", None) or str(error)


def side_file(path: Path, kind: str) -> Path:
    """Return the path of one of a database's side files, such as its "wal" or "lock" file."""
    return path.with_name(f"{path.name}-{kind}")


def connect_read_only(path: Path, *, at_rest: bool = False) -> sqlite3.Connection:
    """Open a database for reading.

    Pass `at_rest` if the file has no writer and no log. It can then be read even on a read-only
    disk.
    """
    uri = f"{path.as_uri()}?mode=ro&immutable={at_rest:d}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, timeout=LOCK_WAIT)


@contextmanager
def lock_for_restore(path: Path) -> Iterator[None]:
    """Stop any bot from opening this database. Refuse if a bot already has it open."""
    with _lock(path, _EXCLUSIVE_LOCK, "the bot is running. Stop it first"):
        yield


@contextmanager
def lock_out_other_bots(path: Path) -> Iterator[None]:
    """Refuse if another bot has this database open, and stop another from starting on it."""
    busy_message = "another bot is already running on it. Stop that one, or choose another file"
    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path = path.resolve()
            # This lock is only tried, so that a restore is not mistaken for another bot.
            with lock_out_restore(path):
                pass
            stack.enter_context(_lock(path, _ONE_WRITER_LOCK, busy_message))
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(describe_error(error)) from error
        yield


@contextmanager
def lock_out_restore(path: Path) -> Iterator[None]:
    """Stop a restore from replacing this database. Refuse if a restore is in progress."""
    if path.exists() and not path.is_file():
        raise UnusableDatabase("it is not a file")
    with _lock(path, _SHARED_LOCK, "it is being restored or copied"):
        yield


@contextmanager
def _lock(path: Path, locking_sql: str, busy_message: str) -> Iterator[None]:
    """Hold a lock, in the form of a transaction on a second, empty database.

    This works on every platform, and the lock is released if the process dies.
    """
    with closing(sqlite3.connect(side_file(path, "lock"), isolation_level=None, timeout=0)) as lock:
        try:
            lock.executescript(f"PRAGMA journal_mode = MEMORY; {locking_sql}")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise UnusableDatabase(busy_message) from None
        yield


def check_before_opening(path: Path) -> None:
    """Refuse an unusable database before opening it for writing, which could itself change it."""
    if not path.exists():
        return
    # Opening a read-only file would create read-only side files. Those would keep the database
    # read-only even after its own permissions were fixed.
    if not os.access(path, os.W_OK):
        raise UnusableDatabase("it is read-only")
    # If a newer release was killed, it left a log that a writable connection would merge into the
    # file. So check the version on a read-only connection first.
    if side_file(path, "wal").exists():
        with closing(connect_read_only(path)) as db:
            version_of(db)
