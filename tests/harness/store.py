"""A test's view of the bot's database. `tests/postgres/store.py` has the one for PostgreSQL."""

import sqlite3
from contextlib import closing

from bot.storage.backends.sqlite.database import open_database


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
