"""Connections and transactions.

Coroutines that share an aiosqlite connection share its transaction. So a transaction here is a
plain function, run whole in one hop to the connection's thread.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite

from bot.storage.backends.sqlite.files import LOCK_WAIT, look_before_opening, reason, shared_use
from bot.storage.backends.sqlite.schema import migrate
from bot.storage.errors import DatabaseUnavailable, UnusableDatabase

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

MAX_BATCH = 128


class _Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None


class Database:
    """One connection writes and one reads, so that no report holds up a guess."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._waiting: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._committer: asyncio.Task[None] | None = None

    async def read(self, work: Work[T]) -> T:
        """Run `work` on one consistent snapshot."""
        with _outages_named():
            return await run_in_db_thread(self._reader, lambda db: _on_snapshot(db, work))

    async def write(self, work: Work[T]) -> T:
        """Run `work` atomically, and return once it is on disk. It may be run more than once."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        with _outages_named():
            return await done

    async def scrub(self) -> None:
        """Empty the write-ahead log, which holds deleted rows, unless a reader stays in it."""
        await run_in_db_thread(
            self._writer, lambda db: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        )

    async def drain(self) -> None:
        if self._committer is not None and not self._committer.done():
            await self._committer

    async def _commit_waiting(self) -> None:
        while self._waiting:
            await self._commit_batch()

    async def _commit_batch(self) -> None:
        batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
        try:
            outcomes = await run_in_db_thread(
                self._writer, lambda db: _commit(db, [work for work, _ in batch])
            )
        except Exception as error:
            outcomes = [_Outcome(error=error)] * len(batch)
        for (_, done), outcome in zip(batch, outcomes, strict=True):
            if done.cancelled():
                continue
            if outcome.error is None:
                done.set_result(outcome.value)
            else:
                done.set_exception(outcome.error)


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Create or migrate the file, and prove that it can be written."""
    async with AsyncExitStack() as stack:

        async def connect(prepare: Work[object]) -> aiosqlite.Connection:
            opening = aiosqlite.connect(
                path, isolation_level=None, timeout=LOCK_WAIT, cached_statements=256
            )
            connection = await stack.enter_async_context(opening)
            await run_in_db_thread(connection, prepare)
            return connection

        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(shared_use(path.resolve()))
            look_before_opening(path.resolve())
            writer = await connect(_prepare_writer)
            reader = await connect(lambda db: db.execute("PRAGMA query_only = ON"))
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(reason(error)) from error
        database = Database(writer, reader)
        stack.push_async_callback(database.drain)
        yield database


async def run_in_db_thread(connection: aiosqlite.Connection, work: Work[T]) -> T:
    """Run `work` in the connection's thread. aiosqlite has no public call for this."""
    result: T = await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]
    return result


@contextmanager
def _outages_named() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        # Damage is the bare class. The other subclasses are mistakes in our own SQL.
        if type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
            raise
        raise DatabaseUnavailable(str(error)) from error


def _prepare_writer(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA secure_delete = ON")
    # Or a shared commit's savepoints would spill to a temporary file.
    db.execute("PRAGMA temp_store = MEMORY")
    migrate(db)
    db.execute("PRAGMA foreign_keys = ON")
    # A read-only log opens without complaint. Only a write shows it up.
    db.executescript("BEGIN IMMEDIATE; DELETE FROM events WHERE 0; ROLLBACK")


def _on_snapshot(db: sqlite3.Connection, work: Work[T]) -> T:
    db.execute("BEGIN")
    try:
        return _run(db, work)
    finally:
        db.rollback()


def _run(db: sqlite3.Connection, work: Work[T]) -> T:
    try:
        return work(db)
    except StopIteration as error:
        # A future refuses to carry this one, and its caller would wait for ever.
        raise RuntimeError("A transaction raised StopIteration") from error


def _commit(db: sqlite3.Connection, batch: Sequence[Work[Any]]) -> list[_Outcome]:
    """Give each write a savepoint, and all of them one sync of the disk."""
    db.execute("BEGIN IMMEDIATE")
    try:
        outcomes = [_in_savepoint(db, work) for work in batch]
        db.commit()
    except Exception as error:
        db.rollback()
        if len(batch) == 1:
            return [_Outcome(error=error)]
        # One write cost the whole transaction. Alone, the others may yet succeed.
        return [_alone(db, work) for work in batch]
    return outcomes


def _alone(db: sqlite3.Connection, work: Work[Any]) -> _Outcome:
    try:
        return _commit(db, [work])[0]
    except sqlite3.Error as error:
        return _Outcome(error=error)


def _in_savepoint(db: sqlite3.Connection, work: Work[Any]) -> _Outcome:
    # Never released: COMMIT does that for all, and ROLLBACK TO finds the latest of a name.
    db.execute("SAVEPOINT write")
    try:
        value = _run(db, work)
    except Exception as error:
        if not db.in_transaction:
            raise
        db.execute("ROLLBACK TO write")
        return _Outcome(error=error)
    if not db.in_transaction:
        raise sqlite3.OperationalError("the transaction was rolled back")
    return _Outcome(value)
