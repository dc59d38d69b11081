"""SQLite connections and transactions.

Coroutines that share an aiosqlite connection also share its transaction, so their statements could
interleave. To prevent that, a transaction here is a plain function that runs from start to finish
in the connection's thread.

Writes that arrive while a commit is in progress are committed together in the next one (a group
commit). Each has its own savepoint, so a write that fails does not undo the others.
"""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite

from bot.storage.backends.sqlite.files import (
    LOCK_WAIT,
    check_before_opening,
    describe_error,
    is_damage,
    lock_out_restore,
)
from bot.storage.backends.sqlite.schema import migrate
from bot.storage.errors import DatabaseUnavailable, UnusableDatabase

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

MAX_BATCH = 128

log = logging.getLogger(__name__)


class _Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None


class SqliteDatabase:
    """Holds one connection for writes and one for reads, so a slow read never delays a guess."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self.damaged = False
        """Whether any read or write has found the file to be corrupt."""
        self._writer = writer
        self._reader = reader
        self._scrubbing = asyncio.Lock()
        self._waiting: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._committer: asyncio.Task[None] | None = None
        # An earlier run may have stopped before it could empty the log.
        self._scrub_pending = True

    async def read(self, work: Work[T]) -> T:
        """Run `work` on one consistent snapshot."""
        if self._scrubbing.locked():
            async with self._scrubbing:
                pass
        with self._translate_outages():
            return await run_in_db_thread(self._reader, lambda db: _read_in_snapshot(db, work))

    async def write(self, work: Work[T], order_key: int | None = None) -> T:
        """SQLite has one writer, so all writes run in order, whatever their key."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        with self._translate_outages():
            return await done

    async def scrub(self) -> None:
        """Empty the write-ahead log, because it still holds copies of deleted rows.

        That is not possible while a reader, such as a backup, is using the log. Waiting would hold
        up every write, so the job is then left to `retry_scrub`.
        """
        self._scrub_pending = True
        async with self._scrubbing:
            with self._translate_outages():
                # The bot's own reads would block it too, so let those that have begun finish.
                await run_in_db_thread(self._reader, lambda _: None)
                self._scrub_pending = not await run_in_db_thread(self._writer, _try_to_empty_log)

    async def retry_scrub(self) -> None:
        if self._scrub_pending:
            await self.scrub()

    async def drain(self) -> None:
        """Wait until every queued write has finished."""
        if self._committer is not None and not self._committer.done():
            await self._committer

    @contextmanager
    def _translate_outages(self) -> Iterator[None]:
        """Raise `DatabaseUnavailable` for failures that are not bugs in our own code."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            # sqlite3 reports a damaged file as DatabaseError itself, and a lock or a full disk as
            # OperationalError. Its other subclasses mean a mistake in our SQL.
            if type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise
            if is_damage(error) and not self.damaged:
                self.damaged = True
                log.error(
                    "The database is damaged. Stop the bot, and restore a backup with "
                    "`wordcode restore FILE`."
                )
            raise DatabaseUnavailable(str(error)) from error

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
async def open_database(path: Path) -> AsyncIterator[SqliteDatabase]:
    """Create or migrate the file, and prove that it can be written."""
    async with AsyncExitStack() as stack:

        async def connect(prepare: Work[object]) -> aiosqlite.Connection:
            opening = aiosqlite.connect(path, isolation_level=None, timeout=LOCK_WAIT)
            connection = await stack.enter_async_context(opening)
            await run_in_db_thread(connection, prepare)
            return connection

        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(lock_out_restore(path.resolve()))
            check_before_opening(path.resolve())
            writer = await connect(_prepare_writer)
            reader = await connect(lambda db: db.execute("PRAGMA query_only = ON"))
        except (OSError, sqlite3.Error) as error:
            if is_damage(error):
                raise UnusableDatabase(
                    f"{error}. If it is the right file, restore a backup with `wordcode restore`"
                ) from error
            raise UnusableDatabase(describe_error(error)) from error
        database = SqliteDatabase(writer, reader)
        stack.push_async_callback(database.drain)
        yield database


async def run_in_db_thread(connection: aiosqlite.Connection, work: Work[T]) -> T:
    """Run `work` in the connection's thread. aiosqlite has no public call for this."""
    result: T = await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]
    return result


def _prepare_writer(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA secure_delete = ON")
    # Without this, the savepoints of a group commit would spill into a temporary file.
    db.execute("PRAGMA temp_store = MEMORY")
    migrate(db)
    db.execute("PRAGMA foreign_keys = ON")
    # SQLite opens a read-only log without an error, so try a write to detect one now.
    db.executescript("BEGIN IMMEDIATE; DELETE FROM events WHERE 0; ROLLBACK")


def _try_to_empty_log(db: sqlite3.Connection) -> bool:
    db.execute("PRAGMA busy_timeout = 0")
    try:
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT * 1000:.0f}")
    return not busy


def _read_in_snapshot(db: sqlite3.Connection, work: Work[T]) -> T:
    db.execute("BEGIN")
    try:
        return _run(db, work)
    finally:
        db.rollback()


def _run(db: sqlite3.Connection, work: Work[T]) -> T:
    try:
        return work(db)
    except StopIteration as error:
        # An asyncio future cannot hold StopIteration, so the caller would wait for ever.
        raise RuntimeError("A transaction raised StopIteration") from error


def _commit(db: sqlite3.Connection, batch: Sequence[Work[Any]]) -> list[_Outcome]:
    """Run each write in its own savepoint, and commit them all with one sync to disk."""
    db.execute("BEGIN IMMEDIATE")
    try:
        outcomes = [_in_savepoint(db, work) for work in batch]
        db.commit()
    except Exception as error:
        db.rollback()
        if len(batch) == 1:
            return [_Outcome(error=error)]
        # One write aborted the shared transaction, so retry each in a transaction of its own.
        return [_commit_alone(db, work) for work in batch]
    return outcomes


def _commit_alone(db: sqlite3.Connection, work: Work[Any]) -> _Outcome:
    try:
        return _commit(db, [work])[0]
    except sqlite3.Error as error:
        return _Outcome(error=error)


def _in_savepoint(db: sqlite3.Connection, work: Work[Any]) -> _Outcome:
    db.execute("SAVEPOINT write")
    try:
        outcome = _Outcome(_run(db, work))
    except Exception as error:
        if not db.in_transaction:
            raise
        db.execute("ROLLBACK TO write")
        outcome = _Outcome(error=error)
    if not db.in_transaction:
        raise sqlite3.OperationalError("the transaction was rolled back")
    db.execute("RELEASE write")
    return outcome
