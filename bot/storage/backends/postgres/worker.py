"""One thread with one connection, on which transactions run from start to finish."""

import asyncio
import random
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import psycopg
from psycopg import errors, sql

from bot.storage.backends.postgres.connecting import Connection as PostgresConnection
from bot.storage.backends.postgres.connecting import connect, describe_error
from bot.storage.backends.postgres.dialect import TranslatingConnection
from bot.storage.database import Connection
from bot.storage.errors import CommitUnconfirmed, DatabaseUnavailable, UnusableDatabase

T = TypeVar("T")

ISOLATION = "REPEATABLE READ"
MAX_ATTEMPTS = 40
"""Players who finish a daily in one server all write its card's row, and may each lose often."""
LONGEST_BACKOFF = 0.25
CONFIRM_WAIT = 6.0
"""The seconds spent trying to learn the outcome of a commit whose answer was lost."""
ANSWER_WITHIN = 20.0
"""A frozen server keeps its connections open, so a caller gives up after this many seconds."""
RECONNECT_PAUSE = 0.2
"""After a failure to connect, queued work fails at once for this many seconds."""

_CONFLICTS = (errors.SerializationFailure, errors.DeadlockDetected)
_STALE_CHECKS = (errors.UniqueViolation, errors.ForeignKeyViolation)
"""Use cases check before they insert, so these mean that another transaction got in between."""
_OUTAGES = (psycopg.OperationalError, errors.ReadOnlySqlTransaction)

# Every query has an index to use. Saying so keeps a plan that was prepared while a table was small
# from being slow once it has grown.
_SETTINGS = """
    SET enable_seqscan = off; SET jit = off; SET plan_cache_mode = force_generic_plan;
    SET synchronous_commit = on; SET lock_timeout = '5s'; SET statement_timeout = '30s';
    SET idle_in_transaction_session_timeout = '30s'"""


class Worker:
    def __init__(self, url: str, *, writes: bool) -> None:
        self.queued = 0
        self._url, self._writes = url, writes
        self._begin = f"BEGIN ISOLATION LEVEL {ISOLATION}, READ {'WRITE' if writes else 'ONLY'}"
        self._thread = ThreadPoolExecutor(1, "postgres")
        self._db: PostgresConnection | None = None
        self._outage, self._reconnect_at = "", 0.0
        self._id, self._serial = secrets.randbits(63), 0

    async def run(self, work: Callable[[Connection], T]) -> T:
        self.queued += 1
        submitted = self._thread.submit(self._run_with_retries, work)
        try:
            async with asyncio.timeout(ANSWER_WITHIN):
                return await asyncio.wrap_future(submitted)
        except TimeoutError:
            may_still_commit = self._writes and not submitted.cancel()
            failure = CommitUnconfirmed if may_still_commit else DatabaseUnavailable
            raise failure("PostgreSQL did not answer in time") from None
        finally:
            self.queued -= 1

    async def close(self) -> None:
        """Finish the queued work first."""
        await asyncio.wrap_future(self._thread.submit(self._disconnect))
        self._thread.shutdown()

    def _run_with_retries(self, work: Callable[[Connection], T]) -> T:
        attempt = 0
        while True:
            attempt += 1
            db = self._connection()
            try:
                return self._run_once(db, work)
            except StopIteration as error:
                # An asyncio future cannot hold StopIteration, so the caller would wait for ever.
                raise RuntimeError("A transaction raised StopIteration") from error
            except psycopg.Error as error:
                conflict = isinstance(error, _CONFLICTS + _STALE_CHECKS)
                if attempt == MAX_ATTEMPTS or not (conflict or db.closed):
                    if db.closed or isinstance(error, _OUTAGES):
                        raise DatabaseUnavailable(describe_error(error)) from None
                    raise
                if conflict:
                    time.sleep(random.uniform(0, min(0.002 * attempt**2, LONGEST_BACKOFF)))

    def _run_once(self, db: PostgresConnection, work: Callable[[Connection], T]) -> T:
        db.execute(self._begin.encode())
        try:
            value = work(TranslatingConnection(db))
        except BaseException:
            self._roll_back(db)
            raise
        if self._writes:
            self._commit(db)
        else:
            db.commit()
        return value

    def _roll_back(self, db: PostgresConnection) -> None:
        try:
            db.rollback()
        except psycopg.OperationalError:
            db.close()

    def _commit(self, db: PostgresConnection) -> None:
        """Commit with a numbered receipt, which tells the outcome if the answer is lost."""
        self._serial += 1
        commit = sql.SQL("SELECT write_receipt({}, {}); COMMIT").format(self._id, self._serial)
        try:
            db.execute(commit)
        except psycopg.Error:
            if not db.closed:
                self._roll_back(db)
                raise
            if not self._was_committed():
                raise

    def _was_committed(self) -> bool:
        """Writing the receipt's row waits for the lost transaction, or stops it from committing."""
        deadline = time.monotonic() + CONFIRM_WAIT
        while time.monotonic() < deadline:
            try:
                db = self._connection()
                found = db.execute("SELECT write_receipt(%s, 0)", (self._id,)).fetchone()
                return bool(found == (self._serial,))
            except (DatabaseUnavailable, psycopg.Error):
                time.sleep(RECONNECT_PAUSE)
        raise CommitUnconfirmed("the connection to PostgreSQL was lost during a commit")

    def _connection(self) -> PostgresConnection:
        if self._db is not None and not self._db.closed:
            return self._db
        if time.monotonic() >= self._reconnect_at:
            try:
                self._db = connect(self._url)
                self._db.execute(_SETTINGS)
                return self._db
            except psycopg.Error as error:
                self._outage = describe_error(error)
            except (DatabaseUnavailable, UnusableDatabase) as error:
                self._outage = str(error)
            self._disconnect()
            self._reconnect_at = time.monotonic() + RECONNECT_PAUSE
        raise DatabaseUnavailable(self._outage)

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close()
