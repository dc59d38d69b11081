"""A test's view of the bot's database. `tests/postgres/store.py` has the one for PostgreSQL."""

import sqlite3
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.storage.backends.sqlite.database import open_database
from bot.storage.backends.sqlite.schema import migrate
from tests.folders import folder_in_memory


class SqliteStore:
    def __init__(self, path):
        self.path = path

    def open(self):
        return open_database(self.path)

    def change(self, sql):
        with self.snapshot() as db:
            db.execute(sql)

    def snapshot(self):
        """Return a context manager for a connection on which to read."""
        return closing(sqlite3.connect(self.path, isolation_level=None))


@contextmanager
def new_sqlite_store():
    """Make a database that has its tables already, and remove it afterwards."""
    with TemporaryDirectory(prefix="wordcode-", dir=folder_in_memory()) as folder:
        path = Path(folder) / "test.db"
        path.write_bytes(_migrated_file())
        yield SqliteStore(path)


@cache
def _migrated_file():
    with TemporaryDirectory(prefix="wordcode-", dir=folder_in_memory()) as folder:
        path = Path(folder) / "migrated.db"
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            migrate(db)
        return path.read_bytes()
