"""Opening the database that the settings name, and taking this process's place on it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

from bot.hosting.settings import CannotStart, Settings
from bot.storage.backends.sqlite.backup import CannotCopy
from bot.storage.backends.sqlite.database import open_database as open_sqlite
from bot.storage.backends.sqlite.files import lock_out_other_bots
from bot.storage.backends.sqlite.upgrade_backups import back_up_if_outdated
from bot.storage.coordination import Coordinator, Shards
from bot.storage.database import Database
from bot.storage.errors import DatabaseUnavailable, ShardHeld, ShardsTaken, UnusableDatabase

WAITS_FOR_POSTGRES = (1, 2, 4, 8, 15)
"""After a reboot, PostgreSQL may be up later than the bot. These are the seconds between tries."""
WAIT_FOR_SHARDS = 1
"""The seconds between tries to take shards that another process holds."""

log = logging.getLogger(__name__)


@asynccontextmanager
async def open_storage(
    settings: Settings, shards: Shards | None = None
) -> AsyncIterator[tuple[Database, Coordinator]]:
    """Without `shards`, the process takes those that the settings name."""
    shards, location = shards or settings.shards(), settings.database
    async with AsyncExitStack() as stack:
        opened: tuple[Database, Coordinator]
        with stopping_if_unusable(settings):
            if isinstance(location, Path):
                stack.enter_context(lock_out_other_bots(location))
                await _back_up_before_upgrade(location)
                opened = await stack.enter_async_context(open_sqlite(location)), Coordinator(shards)
            else:
                opened = await _wait_for_postgres(stack, location.get_secret_value(), shards)
        yield opened


def describe_database(settings: Settings) -> str:
    return str(settings.database) if isinstance(settings.database, Path) else "PostgreSQL"


@contextmanager
def stopping_if_unusable(settings: Settings) -> Iterator[None]:
    try:
        yield
    except ShardsTaken as error:
        raise CannotStart(str(error)) from None
    except (UnusableDatabase, DatabaseUnavailable) as error:
        name = describe_database(settings)
        raise CannotStart(f"WORDCODE_DATABASE ({name}) cannot be used: {error}.") from None


async def _back_up_before_upgrade(database: Path) -> None:
    try:
        backup = await asyncio.to_thread(back_up_if_outdated, database)
    except CannotCopy as error:
        raise CannotStart(f"The database was not upgraded, and is unchanged. {error}") from None
    if backup is not None:
        log.info(
            "Upgrading the database's format. Its backup is %s, which is removed after a week.",
            backup,
        )


async def _wait_for_shards(take_shards: Callable[[], Awaitable[None]]) -> None:
    """A rolling deploy starts the new process before it stops the old one."""
    last_reason = None
    while True:
        try:
            return await take_shards()
        except ShardHeld as error:
            if str(error) != last_reason:
                log.warning("%s This process waits until the shard is free.", error)
            last_reason = str(error)
        await asyncio.sleep(WAIT_FOR_SHARDS)


async def _wait_for_postgres(
    stack: AsyncExitStack, url: str, shards: Shards
) -> tuple[Database, Coordinator]:
    # These are imported late, because a bot on SQLite does not have psycopg.
    from bot.storage.backends.postgres.coordinator import PostgresCoordinator
    from bot.storage.backends.postgres.database import open_database

    coordinator = PostgresCoordinator(url, shards)
    stack.push_async_callback(coordinator.close)

    async def attempt() -> tuple[Database, Coordinator]:
        # A process that may not join must not migrate the database under those that are running.
        await _wait_for_shards(coordinator.check)
        return await stack.enter_async_context(open_database(url)), coordinator

    for seconds in WAITS_FOR_POSTGRES:
        try:
            return await attempt()
        except DatabaseUnavailable as error:
            log.warning("PostgreSQL is unavailable: %s. Trying again in %d s.", error, seconds)
            await asyncio.sleep(seconds)
    return await attempt()
