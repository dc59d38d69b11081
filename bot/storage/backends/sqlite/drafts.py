"""Temporary copies of the database, and removing those that a killed process has left behind."""

import glob
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.storage.backends.sqlite.files import lock_for_restore, side_file
from bot.storage.errors import UnusableDatabase

_SUFFIX = ".wordcode.partial"


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """Yield an empty file next to `target`. Only its owner can read it, as it will hold secrets.

    It is locked for as long as it is in use, which tells it from one that was abandoned.
    """
    remove_abandoned_drafts(target)
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}{_SUFFIX}")
    try:
        # Python's error gives the cause of a failure to create a file, and SQLite's does not.
        side_file(draft, "lock").touch(0o600, exist_ok=False)
        with lock_for_restore(draft):
            draft.touch(0o600, exist_ok=False)
            yield draft
    finally:
        with suppress(OSError):
            _remove(draft)


def remove_abandoned_drafts(target: Path) -> None:
    """Remove the drafts in this file's folder that no process is using."""
    names = {each.name.rpartition(_SUFFIX)[0] for each in target.parent.glob(f".*{_SUFFIX}*")}
    drafts = [target.with_name(name + _SUFFIX) for name in names]
    # Version 1.0.0 named its drafts like this.
    drafts += target.parent.glob(f".{glob.escape(target.name)}.{'[a-z0-9_]' * 8}.partial")
    for draft in drafts:
        with suppress(UnusableDatabase, OSError, sqlite3.Error):
            with lock_for_restore(draft):
                draft.unlink(missing_ok=True)
            _remove(draft)


def _remove(draft: Path) -> None:
    draft.unlink(missing_ok=True)
    for kind in ("wal", "journal", "shm", "lock"):
        side_file(draft, kind).unlink(missing_ok=True)
