"""A test's view of a PostgreSQL database. It offers what `SqliteStore` does."""

import sqlite3
from contextlib import closing, contextmanager
from functools import cache

import psycopg

from bot.storage.backends.postgres.database import open_database
from bot.storage.backends.sqlite.schema import migrate


@cache
def empty_sqlite():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        migrate(db)
        db.executescript("DROP TRIGGER credits_add_up; DELETE FROM tombstone_key")
        found = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        return db.serialize(), [name for (name,) in found if not name.startswith("sqlite_")]


class PostgresStore:
    def __init__(self, url):
        self.url = url
        self._db = None

    def open(self):
        return open_database(self.url)

    def change(self, sql):
        self._connection().execute(sql)

    @contextmanager
    def snapshot(self):
        """Copy every row into SQLite, so that the same checks serve both backends."""
        image, tables = empty_sqlite()
        packed = ", ".join(f"(SELECT json_agg(whole) FROM {name} whole)" for name in tables)
        contents = self._connection().execute(f"SELECT {packed}").fetchone()
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            db.deserialize(image)
            for table, rows in zip(tables, contents, strict=True):
                if rows:
                    values = ", ".join(f":{column}" for column in rows[0])
                    db.executemany(f"INSERT INTO {table} VALUES ({values})", rows)
            yield db

    def close(self):
        if self._db is not None:
            self._db.close()

    def _connection(self):
        if self._db is None or self._db.closed:
            self._db = psycopg.connect(self.url, autocommit=True)
        return self._db
