import asyncio
import sqlite3
import threading

import aiosqlite
import pytest

from bot.storage.backends.sqlite import database as module
from bot.storage.backends.sqlite.database import MAX_BATCH, open_database, run_in_db_thread
from bot.storage.errors import DatabaseUnavailable
from tests.storage.audit import locked, query


@pytest.fixture
def path(tmp_path):
    return tmp_path / "test.db"


@pytest.fixture
async def database(path, monkeypatch):
    monkeypatch.setattr(module, "LOCK_WAIT", 0.05)
    async with open_database(path) as opened:
        await opened.write(lambda db: db.execute("CREATE TABLE notes (note UNIQUE)"))
        yield opened


def note(value):
    return lambda db: db.execute("INSERT INTO notes VALUES (?)", (value,)).rowcount


def notes(path):
    return [value for (value,) in query(path, "SELECT note FROM notes ORDER BY 1")]


def count(db):
    return db.execute("SELECT count(*) FROM notes").fetchone()[0]


async def write_concurrently(database, *writes):
    return await asyncio.gather(*map(database.write, writes), return_exceptions=True)


async def test_aiosqlite_still_runs_a_function_on_its_own_thread_and_connection():
    async with aiosqlite.connect(":memory:") as connection:
        await connection.execute("CREATE TABLE notes (note)")
        await connection.create_function("thread", 0, threading.get_ident)
        ((its_thread,),) = await connection.execute_fetchall("SELECT thread()")

        seen = await run_in_db_thread(
            connection, lambda db: (type(db), threading.get_ident(), count(db))
        )
        assert seen == (sqlite3.Connection, its_thread, 0)
        assert its_thread != threading.get_ident()
        with pytest.raises(ZeroDivisionError):
            await run_in_db_thread(connection, lambda db: 1 / 0)
        assert await run_in_db_thread(connection, count) == 0


async def test_writes_are_synced_to_disk_and_checked(database):
    def settings(db):
        names = "journal_mode", "synchronous", "foreign_keys"
        return [db.execute(f"PRAGMA {name}").fetchone()[0] for name in names]

    assert await database.write(settings) == ["wal", 2, 1]


async def test_contended_updates_share_commits_and_none_is_lost(database, path):
    statements = []
    await database.write(lambda db: db.set_trace_callback(statements.append))
    statements.clear()

    await write_concurrently(database, *[lambda db: note(count(db))(db)] * (3 * MAX_BATCH))
    assert notes(path) == list(range(3 * MAX_BATCH))
    assert statements.count("COMMIT") == 3


async def test_a_write_returns_only_once_others_can_see_it(database, path):
    async def write_and_look(value):
        await database.write(note(value))
        return value in notes(path)

    assert all(await asyncio.gather(*map(write_and_look, range(20))))


def raise_after_writing(db):
    note("half done")(db)
    raise ValueError


def raise_stop_iteration(db):
    note("half done")(db)
    next(iter(()))


def break_a_constraint(db):
    note("half done")(db)
    note("half done")(db)


def abort_the_transaction(db):
    note("half done")(db)
    db.execute("INSERT OR ROLLBACK INTO notes VALUES ('half done')")


def abort_the_transaction_and_raise_another_error(db):
    try:
        abort_the_transaction(db)
    except sqlite3.Error:
        raise ValueError from None


def roll_back_without_raising(db):
    note("half done")(db)
    db.rollback()


def fail_at_the_commit(db):
    db.execute("PRAGMA defer_foreign_keys = ON")
    db.execute("INSERT INTO members (server_id, player_id, name) VALUES (1, 1, 'Nobody')")


def fill_the_disk(db):
    db.execute("PRAGMA max_page_count = 200")
    note(bytes(1 << 20))(db)


@pytest.mark.parametrize(
    ("write", "error"),
    [
        (raise_after_writing, ValueError),
        (raise_stop_iteration, RuntimeError),
        (break_a_constraint, sqlite3.IntegrityError),
        (abort_the_transaction, sqlite3.IntegrityError),
        (abort_the_transaction_and_raise_another_error, ValueError),
        (roll_back_without_raising, DatabaseUnavailable),
        (fail_at_the_commit, sqlite3.IntegrityError),
        (fill_the_disk, DatabaseUnavailable),
    ],
)
async def test_one_failed_write_fails_no_other(database, path, write, error):
    before, failed, after = await write_concurrently(database, note("before"), write, note("later"))
    assert (before, type(failed), after) == (1, error, 1)
    assert notes(path) == ["before", "later"]


async def test_a_caller_that_gives_up_disturbs_no_other(database, path):
    leaving, staying = (asyncio.create_task(database.write(note(each))) for each in "ab")
    await asyncio.sleep(0)
    leaving.cancel()
    assert await staying == 1
    assert "b" in notes(path)


async def test_a_lock_stops_writes_but_not_reads_until_it_goes(database, path):
    with locked(path):
        assert (
            list(map(type, await write_concurrently(database, note("a"), note("b"))))
            == [DatabaseUnavailable] * 2
        )
        assert await database.read(count) == 0
    await database.write(note("c"))
    assert notes(path) == ["c"]


async def test_a_slow_read_keeps_its_snapshot_and_holds_up_no_write(database):
    reading, written = threading.Event(), threading.Event()

    def report(db):
        first = count(db)
        reading.set()
        return first, written.wait(10), count(db)

    slow = asyncio.create_task(database.read(report))
    await asyncio.to_thread(reading.wait, 10)
    await database.write(note("a"))
    written.set()
    assert await slow == (0, True, 0)


async def test_a_read_cannot_write(database):
    with pytest.raises(DatabaseUnavailable, match="readonly"):
        await database.read(note("a"))


async def test_closing_finishes_the_writes_that_wait(path):
    async with open_database(path) as database:
        await database.write(lambda db: db.execute("CREATE TABLE notes (note)"))
        waiting = [asyncio.create_task(database.write(note(n))) for n in range(2 * MAX_BATCH)]
        await asyncio.sleep(0)
    assert sum(await asyncio.gather(*waiting)) == len(notes(path)) == 2 * MAX_BATCH
