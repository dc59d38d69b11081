"""Sharing shards, leadership and leases between processes, through advisory locks.

One connection holds all of a process's locks, so PostgreSQL frees them when the process dies.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import psycopg
from psycopg import errors

from bot.model.events import Event
from bot.storage.backends.postgres.connecting import (
    Connection,
    connect,
    describe_error,
    refuse_transaction_pooler,
)
from bot.storage.backends.postgres.relay import EventRelay
from bot.storage.backends.postgres.schema import Lock, version_of
from bot.storage.coordination import NO_SHARDS, Coordinator, Shards
from bot.storage.errors import DatabaseUnavailable, ShardHeld, ShardsTaken, UnusableDatabase

T = TypeVar("T")

CHECK_EVERY = 1.0
IDENTIFY_EVERY = 5.25
"""Discord allows each bucket of shards one identify in five seconds."""
LONGEST_LEASE_POLL = 1.0

# A process that has frozen, or whose machine has died, loses its locks after the idle timeout.
# A process that was just killed may hold its shards for a moment longer, hence the lock timeout.
_SETTINGS = """
    SET idle_session_timeout = '30s'; SET lock_timeout = '2s'; SET statement_timeout = '20s'"""

log = logging.getLogger(__name__)


class PostgresCoordinator(Coordinator):
    def __init__(self, url: str, shards: Shards) -> None:
        super().__init__(shards)
        self.is_leader = False
        self._url = url
        self._name = f"wordcode locks {secrets.token_hex(8)}"
        self._thread = ThreadPoolExecutor(1, "postgres-locks")
        self._db: Connection | None = None
        self._has_joined = False
        self._relay = EventRelay(url)

    async def check(self) -> None:
        """Take back the locks after an outage, and become the leader if there is none.

        This raises `ShardsTaken` or `UnusableDatabase` if the process must not carry on.
        """
        await self._in_thread(self._check)

    def announce(self, event: Event) -> None:
        self._relay.send(event)

    async def watch(self) -> None:
        """Pass events on, and repeat `check` until it raises. An outage does not end it."""
        self._relay.start(self.receive)
        while True:
            await asyncio.sleep(CHECK_EVERY)
            with suppress(DatabaseUnavailable):
                await self.check()

    @asynccontextmanager
    async def lease(self, name: str) -> AsyncIterator[None]:
        wait = 0.02
        try:
            while not await self._ask("SELECT pg_try_advisory_lock(hashtextextended(%s, 0))", name):
                await asyncio.sleep(wait := min(1.5 * wait, LONGEST_LEASE_POLL))
            yield
        finally:
            with suppress(DatabaseUnavailable):
                await self._ask("SELECT pg_advisory_unlock(hashtextextended(%s, 0))", name)

    async def reserve_identify(self, bucket: int) -> float:
        seconds = await self._ask(
            """INSERT INTO identifies VALUES (%s, now()) ON CONFLICT (bucket) DO UPDATE
               SET turn_at = greatest(now(), identifies.turn_at + make_interval(secs => %s))
               RETURNING extract(epoch FROM turn_at - now())""",
            bucket,
            IDENTIFY_EVERY,
        )
        return float(seconds)

    async def close(self) -> None:
        await self._relay.close()
        await asyncio.wrap_future(self._thread.submit(self._disconnect))
        self._thread.shutdown()

    async def _ask(self, sql: str, *values: object) -> Any:
        def ask() -> Any:
            try:
                self._check_if_disconnected()
            except (ShardsTaken, UnusableDatabase) as error:
                raise DatabaseUnavailable(str(error)) from None
            assert self._db is not None
            return self._db.execute(sql.encode(), values).fetchall()[0][0]

        return await self._in_thread(ask)

    async def _in_thread(self, work: Callable[[], T]) -> T:
        def guarded() -> T:
            try:
                return work()
            except psycopg.Error as error:
                self._disconnect()
                raise DatabaseUnavailable(describe_error(error)) from None

        return await asyncio.wrap_future(self._thread.submit(guarded))

    def _check_if_disconnected(self) -> None:
        if self._db is None:
            self._check()

    def _check(self) -> None:
        if self._db is None:
            if not self._has_joined:
                refuse_transaction_pooler(self._url)
            self._db = connect(self._url)
            try:
                self._join(self._db)
            except ShardsTaken:
                self._disconnect()
                raise
        version_of(self._db)
        if not self.is_leader and self.shards != NO_SHARDS:
            taken = self._db.execute("SELECT pg_try_advisory_lock(%s::int, 0)", (int(Lock.LEADER),))
            self.is_leader = taken.fetchone() == (True,)
            if self.is_leader and self.shards.ids is not None:
                log.info("This process now does the work that belongs to no shard")

    def _join(self, db: Connection) -> None:
        db.execute(_SETTINGS)
        # The server may not yet know that our last connection is gone, and still keep its locks.
        db.execute(
            """SELECT pg_terminate_backend(pid, 2000) FROM pg_stat_activity
               WHERE application_name = %s""",
            (self._name,),
        )
        db.execute("SELECT set_config('application_name', %s, false)", (self._name,))
        if self.shards == NO_SHARDS:
            # This lock keeps nobody out. It only shows that the database is in use.
            db.execute("SELECT pg_advisory_lock_shared(%s::int, 0)", (int(Lock.PAGE_ALONE),))
        else:
            self._take_shards(db)
        self._has_joined = True

    def _take_shards(self, db: Connection) -> None:
        with db.transaction():
            db.execute("SELECT pg_advisory_xact_lock(%s::int, 0)", (int(Lock.JOINING),))
            self._agree_on_count(db)
        if not self._has_joined:
            # A newcomer tries again later. It must not sit on some shards while it waits for more.
            db.execute("SET lock_timeout = '200ms'")
        for shard in self.shards.ids or range(self.shards.count or 1):
            try:
                db.execute("SELECT pg_advisory_lock(%s::int, %s::int)", (int(Lock.SHARD), shard))
            except errors.LockNotAvailable:
                raise ShardHeld(shard) from None
        db.execute(_SETTINGS)

    def _agree_on_count(self, db: Connection) -> None:
        """Each process shares a lock on its count. A count that is left to Discord is 0."""
        key = (int(Lock.SHARD_COUNT), self.shards.count or 0)
        other = db.execute(
            """SELECT objid FROM pg_locks JOIN pg_database d ON d.oid = database
               WHERE locktype = 'advisory' AND datname = current_database() AND objsubid = 2
                   AND classid = %s::oid AND objid != %s::oid""",
            key,
        ).fetchone()
        if other is not None:
            raise ShardsTaken(
                f"WORDCODE_SHARD_COUNT is {key[1] or 'unset'} here, but {other[0] or 'unset'} in a "
                "process that is running. To change it, stop them all first."
            )
        db.execute("SELECT pg_advisory_lock_shared(%s::int, %s::int)", key)

    def _disconnect(self) -> None:
        self.is_leader = False
        if self._db is not None:
            self._db.close()
            self._db = None
