"""The backup that is made before the database's format changes, and removed a week later."""

import glob
import math
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage.backends.sqlite.backup import CannotCopy, back_up
from bot.storage.backends.sqlite.files import connect_read_only, side_file
from bot.storage.backends.sqlite.schema import migrations, version_of
from bot.storage.errors import UnusableDatabase

KEPT_FOR = 7 * 24 * 60 * 60


def back_up_if_outdated(database: Path) -> Path | None:
    """Return the backup, or None if there is nothing to upgrade. A failure changes nothing."""
    database = database.resolve()
    version = _version_of_usable(database)
    if not 0 < version < len(migrations()):
        return None
    # The migration's log can grow as large as the backup, which must leave room for it.
    needed = 2 * (_size(database) + _size(side_file(database, "wal")))
    if shutil.disk_usage(database.parent).free < needed:
        raise CannotCopy(
            f"The upgrade and its backup need {math.ceil(needed / 1e6):,} MB free in "
            f"{database.parent}. Free some space."
        )
    backup = database.with_name(f"{database.name}.format-{version}.upgrade-backup")
    back_up(database, backup, overwrite=True)
    return backup


def remove_expired(database: Path, now: float) -> list[Path]:
    """Remove the backups that are a week old, because they hold data that players have deleted."""
    database, removed = database.resolve(), []
    for backup in database.parent.glob(f"{glob.escape(database.name)}.format-*.upgrade-backup"):
        age = now - backup.stat().st_mtime
        if age < 0:
            # The backup is made before Discord can say whether the clock is right.
            os.utime(backup, (now, now))
        elif age >= KEPT_FOR:
            backup.unlink()
            removed.append(backup)
    return removed


def _version_of_usable(database: Path) -> int:
    """Return 0 for a file that is missing or unusable. Opening it will give the reason."""
    if not (database.is_file() and os.access(database, os.W_OK)):
        return 0
    at_rest = not _size(side_file(database, "wal"))
    try:
        with closing(connect_read_only(database, at_rest=at_rest)) as db:
            return version_of(db)
    except (sqlite3.DatabaseError, UnusableDatabase):
        return 0


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
