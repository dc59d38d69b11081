"""Looking at a database without creating, migrating or locking it, even while a bot runs on it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.storage.backends.sqlite import files, schema
from bot.storage.database import Connection
from bot.storage.errors import DatabaseUnavailable, UnusableDatabase
from bot.storage.queries import application, usage

LARGEST_FILE_TO_VERIFY = 200_000_000
"""In bytes. Reading every page of a larger file would keep the operator waiting."""
_FIRST_FORMAT_WITH_APPLICATION = 2


@dataclass(frozen=True)
class Inspection:
    db: Connection | None
    """This is None if the bot has not created the database yet."""
    format: int
    latest_format: int

    def application_id(self) -> int | None:
        if self.db is None or self.format < _FIRST_FORMAT_WITH_APPLICATION:
            return None
        return application.load_id(self.db)

    def usage_since(self, moment: float) -> usage.Usage:
        return usage.since(self.db, moment) if self.db else usage.Usage(players=0, games=0)


@contextmanager
def inspect_sqlite(path: Path, *, verify: bool) -> Iterator[Inspection]:
    """With `verify`, also refuse a file that is damaged, or that the bot could not write."""
    latest = len(schema.migrations())
    try:
        path = path.resolve()
        if verify:
            _require_writable(path)
        if not path.exists():
            yield Inspection(None, 0, latest)
            return
        # Even a reader would leave a log behind, unless it is told that nobody is writing.
        has_log = any(files.side_file(path, kind).exists() for kind in ("wal", "journal"))
        with closing(files.connect_read_only(path, at_rest=not has_log)) as db:
            version = schema.version_of(db)
            should_verify = verify and path.stat().st_size <= LARGEST_FILE_TO_VERIFY
            if should_verify and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise UnusableDatabase("it is damaged. Restore a backup")
            yield Inspection(db if version else None, version, latest)
    except (OSError, sqlite3.Error) as error:
        if files.is_damage(error):
            raise UnusableDatabase("it is damaged, or is no database. Restore a backup") from None
        raise UnusableDatabase(files.describe_error(error)) from None


def _require_writable(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise UnusableDatabase("it is not a file")
    if path.exists() and not os.access(path, os.W_OK):
        raise UnusableDatabase("it is read-only")
    folder = next(each for each in path.parents if each.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        raise UnusableDatabase(f"{folder} is not a folder in which this user can write")


@contextmanager
def inspect_postgres(url: str) -> Iterator[Inspection]:
    # These are imported late, because a bot on SQLite does not have psycopg.
    import psycopg

    from bot.storage.backends.postgres import connecting, dialect
    from bot.storage.backends.postgres import schema as postgres_schema

    try:
        connecting.refuse_transaction_pooler(url)
        with connecting.connect(url) as db:
            postgres_schema.check_server(db)
            db.execute("SET default_transaction_read_only = on")
            # A migration locks its tables, and this must not wait for one without end.
            db.execute("SET lock_timeout = '5s'")
            version = postgres_schema.version_of(db)
            may_create = "SELECT has_schema_privilege(current_schema(), 'CREATE')"
            if not version and db.execute(may_create).fetchone() != (True,):
                raise UnusableDatabase("this user may not create tables. Make it the owner")
            reader = dialect.TranslatingConnection(db) if version else None
            yield Inspection(reader, version, postgres_schema.LATEST)
    except psycopg.Error as error:
        raise DatabaseUnavailable(connecting.describe_error(error)) from None
