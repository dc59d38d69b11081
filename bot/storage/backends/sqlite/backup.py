"""Back up the database while the bot is running, and restore a backup.

Each copy is written and checked under a temporary name, and only then renamed into place.
"""

import itertools
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from bot.storage.backends.sqlite.drafts import draft_beside
from bot.storage.backends.sqlite.files import (
    LOCK_WAIT,
    connect_read_only,
    describe_error,
    lock_for_restore,
    side_file,
)
from bot.storage.backends.sqlite.schema import migrate, version_of
from bot.storage.errors import UnusableDatabase

_LOGS = ("wal", "journal")
"""The suffixes of SQLite's log files, which can hold changes that the main file lacks."""
_HEADER = b"SQLite format 3\0"


class CannotCopy(Exception):
    """A backup, restore or copy failed. The message is one line that gives the cause."""


def back_up(database: Path, target: Path, *, overwrite: bool = False) -> None:
    """Write the backup as one self-contained file. It reads a snapshot, so it delays no guess."""
    with _explain_failure(f"WORDCODE_DATABASE ({database}) cannot be backed up"):
        database = database.resolve()
        _require_file(database)
    with _explain_failure(f"No backup of {database} was written to {target}"):
        target = target.resolve()
        _check_target(database, target, overwrite=overwrite)
        with draft_beside(target) as draft:
            with closing(connect_read_only(database)) as source:
                _copy_and_verify(source, draft, "the database")
            _check_target(database, target, overwrite=overwrite)
            _move_into_place(draft, target)


def restore(database: Path, backup: Path, now: datetime) -> Path | None:
    """Replace the database with a backup. Return where the old one is kept, if there was one."""
    with _explain_failure(f"{backup} was not restored to {database}"), ExitStack() as stack:
        database, backup = database.resolve(), backup.resolve()
        _require_file(backup)
        if _is_part_of(database, backup):
            raise CannotCopy("it is the database itself")
        if database.exists() and not database.is_file():
            raise CannotCopy("WORDCODE_DATABASE is not a file")
        database.parent.mkdir(parents=True, exist_ok=True)
        stack.enter_context(lock_for_restore(database))
        draft = stack.enter_context(draft_beside(database))
        with closing(connect_read_only(backup, at_rest=not _nonempty_logs(backup))) as source:
            _copy_and_verify(source, draft, "it")
        _copy_permissions(draft, database)
        kept = _keep_old_database(database, now)
        _move_into_place(draft, database)
        return kept


@contextmanager
def migrated_copy(database: Path) -> Iterator[sqlite3.Connection]:
    """Yield a checked, temporary copy in the newest format. No bot can start in the meantime."""
    with ExitStack() as stack:
        with _explain_failure(f"WORDCODE_DATABASE ({database}) cannot be copied"):
            database = database.resolve()
            _require_file(database)
            stack.enter_context(lock_for_restore(database))
            draft = stack.enter_context(draft_beside(database))
            with closing(connect_read_only(database)) as source:
                _copy_and_verify(source, draft, "it")
            copy = stack.enter_context(closing(sqlite3.connect(draft, isolation_level=None)))
            copy.execute("PRAGMA foreign_keys = ON")
            migrate(copy)
            # Except on Windows, an open file needs no name, so even kill -9 now leaves no copy.
            copy.execute("PRAGMA journal_mode = DELETE")
            with suppress(OSError):
                draft.unlink()
        yield copy


@contextmanager
def _explain_failure(what: str) -> Iterator[None]:
    try:
        yield
    except (CannotCopy, UnusableDatabase, OSError, sqlite3.Error) as error:
        raise CannotCopy(f"{what}: {describe_error(error)}.") from error


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise CannotCopy("it is not a file" if path.exists() else "there is no such file")


def _check_target(database: Path, target: Path, *, overwrite: bool) -> None:
    if _is_part_of(database, target):
        raise CannotCopy("that is the live database, or a part of it")
    if target.exists() and not target.is_file():
        raise CannotCopy("that is not a file. Give a file name")
    if not target.parent.is_dir():
        raise CannotCopy("there is no such directory")
    if target.exists() and not overwrite:
        raise CannotCopy("that file exists. Choose another name, or add --force")
    if logs := _nonempty_logs(target):
        raise CannotCopy(f"SQLite would mix {logs[0].name} into it. Choose another name")


def _is_part_of(database: Path, path: Path) -> bool:
    parts = [database, *(side_file(database, kind) for kind in (*_LOGS, "shm", "lock"))]
    return path in parts or (path.exists() and any(p.exists() and p.samefile(path) for p in parts))


def _nonempty_logs(path: Path) -> list[Path]:
    logs = (side_file(path, kind) for kind in _LOGS)
    return [log for log in logs if log.exists() and log.stat().st_size]


def _remove_side_files(path: Path) -> None:
    for kind in (*_LOGS, "shm"):
        side_file(path, kind).unlink(missing_ok=True)


def _copy_and_verify(source: sqlite3.Connection, draft: Path, source_name: str) -> None:
    try:
        source.execute("BEGIN")
        if not version_of(source):
            raise CannotCopy(f"{source_name} is empty")
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            source.backup(copy)
            # Release the snapshot before the slow integrity check. While a snapshot is open, the
            # running bot's write-ahead log cannot shrink.
            source.rollback()
            copy.execute("PRAGMA journal_mode = DELETE")
            (integrity,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise CannotCopy(f"{source_name} is damaged ({error})") from error
    if integrity != "ok":
        raise CannotCopy(f"{source_name} is damaged ({integrity.splitlines()[-1]})")


def _copy_permissions(draft: Path, database: Path) -> None:
    """Copy the database's owner and mode, so that the bot can write a file that root restored."""
    if database.exists():
        draft.chmod(database.stat().st_mode & 0o777 | 0o600)
    if hasattr(os, "chown"):
        owner = (database if database.exists() else database.parent).stat()
        for path in (draft, side_file(database, "lock")):
            with suppress(OSError):
                os.chown(path, owner.st_uid, owner.st_gid)


def _keep_old_database(database: Path, now: datetime) -> Path | None:
    """Keep the old database under a new name, and return that name.

    Its side files are moved or removed too, because SQLite would apply them to the restored file.
    """
    kept = _unused_name(database, now)
    if database.exists():
        _merge_logs(database)
        try:
            # Link instead of renaming. If we crashed just after a rename, the bot would find no
            # database and start with an empty one.
            kept.hardlink_to(database)
        except OSError:
            with draft_beside(kept) as draft:
                shutil.copyfile(database, draft)
                _move_into_place(draft, kept)
    elif _nonempty_logs(database):
        kept.touch()
    for log in _nonempty_logs(database):
        log.rename(side_file(kept, log.name.rpartition("-")[2]))
    _remove_side_files(database)
    return kept if kept.exists() else None


def _unused_name(database: Path, now: datetime) -> Path:
    stem = f"{database.stem}.replaced-{now:%Y%m%d-%H%M%S}"
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for path in map(database.with_stem, stems) if not path.exists())


def _merge_logs(database: Path) -> None:
    """Merge the logs into the main file. If damage prevents that, the logs are left as they are."""
    with database.open("rb") as file:
        if file.read(len(_HEADER)) != _HEADER:
            return
    try:
        with closing(sqlite3.connect(database, isolation_level=None, timeout=LOCK_WAIT)) as db:
            db.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise CannotCopy("another program has the database open. Close it first") from error


def _move_into_place(draft: Path, target: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    # Syncing the directory makes the rename durable, but not every system allows it.
    with suppress(OSError):
        directory = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(directory)
        finally:
            os.close(directory)
