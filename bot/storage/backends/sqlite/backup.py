"""Copying the database out while it is in use, and putting a copy back.

A copy is made and checked under a temporary name, and only then renamed into place.
"""

import itertools
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from bot.storage.backends.sqlite.files import LOCK_WAIT, beside, connect_read_only, reason, sole_use
from bot.storage.backends.sqlite.schema import version_of
from bot.storage.errors import UnusableDatabase

_LOGS = ("wal", "journal")
"""SQLite's files that can hold what the main file lacks."""
_HEADER = b"SQLite format 3\0"


class CannotCopy(Exception):
    """One line for the operator: what went wrong, and with which file."""


def back_up(database: Path, target: Path, *, overwrite: bool = False) -> None:
    """Write one self-contained file. It reads a snapshot, so no guess waits for it."""
    with _explained(f"WORDCODE_DATABASE ({database}) cannot be backed up"):
        database = database.resolve()
        _require_file(database)
    with _explained(f"No backup of {database} was written to {target}"):
        target = target.resolve()
        _check_target(database, target, overwrite)
        with _draft_of(target) as draft:
            with closing(connect_read_only(database)) as source:
                _copy(source, draft, "the database")
            _check_target(database, target, overwrite)
            _publish(draft, target)


def restore(database: Path, backup: Path, now: datetime) -> Path | None:
    """Put a backup in the database's place. Returns where what it replaced is kept, if anything."""
    with _explained(f"{backup} was not restored to {database}"), ExitStack() as stack:
        database, backup = database.resolve(), backup.resolve()
        _require_file(backup)
        if _is_part_of(database, backup):
            raise CannotCopy("it is the database itself")
        if database.exists() and not database.is_file():
            raise CannotCopy("WORDCODE_DATABASE is not a file")
        database.parent.mkdir(parents=True, exist_ok=True)
        stack.enter_context(sole_use(database))
        draft = stack.enter_context(_draft_of(database))
        with closing(connect_read_only(backup, at_rest=not _logs_of(backup))) as source:
            _copy(source, draft, "it")
        _inherit_access(draft, database)
        kept = _keep(database, now)
        _publish(draft, database)
        return kept


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except (CannotCopy, UnusableDatabase, OSError, sqlite3.Error) as error:
        raise CannotCopy(f"{what}: {reason(error)}.") from error


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise CannotCopy("it is not a file" if path.exists() else "there is no such file")


def _check_target(database: Path, target: Path, overwrite: bool) -> None:
    if _is_part_of(database, target):
        raise CannotCopy("that is the live database, or a part of it")
    if target.exists() and not target.is_file():
        raise CannotCopy("that is not a file. Give the name of one")
    if not target.parent.is_dir():
        raise CannotCopy("there is no such directory")
    if target.exists() and not overwrite:
        raise CannotCopy("that file exists. Choose another name, or add --force")
    if logs := _logs_of(target):
        raise CannotCopy(f"SQLite would mix {logs[0].name} into it. Choose another name")


def _is_part_of(database: Path, path: Path) -> bool:
    parts = [database, *(beside(database, kind) for kind in (*_LOGS, "shm", "lock"))]
    return path in parts or (path.exists() and any(p.exists() and p.samefile(path) for p in parts))


def _logs_of(path: Path) -> list[Path]:
    logs = (beside(path, kind) for kind in _LOGS)
    return [log for log in logs if log.exists() and log.stat().st_size]


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """An empty file next to `target`. Only its owner can read it, since it will hold secrets."""
    handle, name = tempfile.mkstemp(".partial", f".{target.name}.", target.parent)
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
        _remove_side_files(draft)


def _remove_side_files(path: Path) -> None:
    for kind in (*_LOGS, "shm"):
        beside(path, kind).unlink(missing_ok=True)


def _copy(source: sqlite3.Connection, draft: Path, called: str) -> None:
    try:
        source.execute("BEGIN")
        if not version_of(source):
            raise CannotCopy(f"{called} is empty")
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            source.backup(copy)
            # The check is the slow part, and an open snapshot keeps the bot's log from shrinking.
            source.rollback()
            copy.execute("PRAGMA journal_mode = DELETE")
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise CannotCopy(f"{called} is damaged ({error})") from error
    if verdict != "ok":
        raise CannotCopy(f"{called} is damaged ({verdict.splitlines()[-1]})")


def _inherit_access(draft: Path, database: Path) -> None:
    """A restore by root must leave a file that the bot's own user can write."""
    if database.exists():
        draft.chmod(database.stat().st_mode & 0o777 | 0o600)
    if hasattr(os, "chown"):
        owner = (database if database.exists() else database.parent).stat()
        for path in (draft, beside(database, "lock")):
            with suppress(OSError):
                os.chown(path, owner.st_uid, owner.st_gid)


def _keep(database: Path, now: datetime) -> Path | None:
    """Give the database a second name, and clear away all that could mix with its successor."""
    kept = _unused_name(database, now)
    if database.exists():
        _fold_in_logs(database)
        try:
            # Not a rename: after a crash at this point, the bot would start on an empty file.
            kept.hardlink_to(database)
        except OSError:
            with _draft_of(kept) as draft:
                shutil.copyfile(database, draft)
                _publish(draft, kept)
    elif _logs_of(database):
        kept.touch()
    for log in _logs_of(database):
        log.rename(beside(kept, log.name.rpartition("-")[2]))
    _remove_side_files(database)
    return kept if kept.exists() else None


def _unused_name(database: Path, now: datetime) -> Path:
    stem = f"{database.stem}.replaced-{now:%Y%m%d-%H%M%S}"
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for path in map(database.with_stem, stems) if not path.exists())


def _fold_in_logs(database: Path) -> None:
    """Make it one file. Where damage prevents that, its log is kept beside it instead."""
    with database.open("rb") as file:
        if file.read(len(_HEADER)) != _HEADER:
            return
    try:
        with closing(sqlite3.connect(database, isolation_level=None, timeout=LOCK_WAIT)) as db:
            db.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise CannotCopy("another program has the database open. Close it first") from error


def _publish(draft: Path, target: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    # Not every system can open a directory to sync the new name.
    with suppress(OSError):
        directory = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(directory)
        finally:
            os.close(directory)
