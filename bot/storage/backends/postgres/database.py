"""PostgreSQL transactions, on a pool of threads.

Each transaction works on a snapshot, and is run again if another has changed a row that it writes.
`docs/storage.md` explains why that is enough to keep the rules of the game.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from operator import attrgetter
from typing import TypeVar

import psycopg

from bot.storage.backends.postgres.connecting import connect, describe_error
from bot.storage.backends.postgres.schema import migrate
from bot.storage.backends.postgres.worker import Worker
from bot.storage.database import Connection
from bot.storage.errors import DatabaseUnavailable

T = TypeVar("T")

WRITERS, READERS = 8, 2


class PostgresDatabase:
    damaged = False

    def __init__(self, url: str) -> None:
        self.writers = [Worker(url, writes=True) for _ in range(WRITERS)]
        self._readers = [Worker(url, writes=False) for _ in range(READERS)]

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await _least_busy(self._readers).run(work)

    async def write(self, work: Callable[[Connection], T], order_key: int | None = None) -> T:
        if order_key is None:
            return await _least_busy(self.writers).run(work)
        # The lowest bits of a Discord id are nearly always zero, so hash all of it.
        return await self.writers[hash((order_key,)) % WRITERS].run(work)

    async def scrub(self) -> None:
        """PostgreSQL overwrites deleted rows in its own time, after it has vacuumed them."""

    async def retry_scrub(self) -> None:
        """There is never a scrub to finish."""

    async def close(self) -> None:
        await asyncio.gather(*(each.close() for each in self.writers + self._readers))


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[PostgresDatabase]:
    """Create or migrate the tables. Connections are opened when they are first needed."""
    await asyncio.to_thread(_prepare, url)
    database = PostgresDatabase(url)
    try:
        yield database
    finally:
        await database.close()


def _prepare(url: str) -> None:
    try:
        with connect(url) as db:
            migrate(db)
            db.execute("DELETE FROM receipts WHERE written_at < now() - interval '1 day'")
    except psycopg.Error as error:
        raise DatabaseUnavailable(describe_error(error)) from None


def _least_busy(workers: list[Worker]) -> Worker:
    return min(workers, key=attrgetter("queued"))
