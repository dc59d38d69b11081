import sqlite3
from contextlib import closing

import psycopg
import pytest

from bot.storage.backends.postgres import schema
from bot.storage.backends.postgres.database import open_database
from bot.storage.backends.sqlite import schema as sqlite_schema
from bot.storage.errors import UnusableDatabase

ONLY_ON_POSTGRES = {"wordcode_format", "receipts", "identifies"}


@pytest.fixture
def sqlite():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        sqlite_schema.migrate(db)
        yield db


@pytest.fixture
def db(store):
    with psycopg.connect(store.url, autocommit=True) as connection:
        yield connection


def test_both_backends_have_the_same_format_and_columns(sqlite, db):
    theirs = sqlite.execute(
        """SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c
           WHERE m.type = 'table' AND m.name NOT LIKE 'sqlite%' ORDER BY m.name, cid"""
    )
    ours = db.execute(
        """SELECT table_name, column_name FROM information_schema.columns
           WHERE table_schema = 'public' ORDER BY table_name, ordinal_position"""
    )
    assert [each for each in ours if each[0] not in ONLY_ON_POSTGRES] == theirs.fetchall()
    assert schema.version_of(db) == sqlite_schema.version_of(sqlite)


def test_both_backends_delete_the_same_rows_with_a_parent(sqlite, db):
    theirs = sqlite.execute(
        """SELECT m.name, k."table", on_delete FROM sqlite_master m,
           pragma_foreign_key_list(m.name) k WHERE m.type = 'table' AND seq = 0"""
    )
    ours = db.execute(
        """SELECT conrelid::regclass::text, confrelid::regclass::text,
               CASE confdeltype WHEN 'c' THEN 'CASCADE' WHEN 'n' THEN 'SET NULL'
                   ELSE 'NO ACTION' END
           FROM pg_constraint WHERE contype = 'f'"""
    )
    assert sorted(ours) == sorted(theirs)


def test_both_backends_have_the_same_unique_indexes(sqlite, db):
    theirs = sqlite.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE UNIQUE INDEX%'")
    ours = db.execute(
        """SELECT indexname FROM pg_indexes WHERE schemaname = 'public'
           AND indexdef LIKE 'CREATE UNIQUE%' AND indexname NOT LIKE '%key'"""
    )
    assert sorted(ours) == sorted(theirs)


async def test_a_newer_format_is_refused(store):
    store.change("UPDATE wordcode_format SET version = version + 1")
    with pytest.raises(UnusableDatabase, match="a newer release"):
        async with store.open():
            pass


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("CREATE TABLE players (score INT)", "another program's tables"),
        ("ALTER DATABASE {name} SET default_transaction_read_only = on", "read-only"),
        ("DROP SCHEMA public", "may not create tables"),
    ],
)
async def test_a_database_that_cannot_be_used_is_left_alone(postgres, statement, cause):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as db:
        db.execute(statement.format(name=db.info.dbname))
        with pytest.raises(UnusableDatabase, match=cause):
            async with open_database(url):
                pass
        assert schema.table_names(db) <= {"players"}
