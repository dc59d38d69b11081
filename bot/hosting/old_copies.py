"""Removing the copies of a SQLite database that have had their time."""

import asyncio
import logging
from pathlib import Path

from bot.chat.delivery.failures import log_and_continue
from bot.services.clock import Clock
from bot.storage.backends.sqlite import upgrade_backups
from bot.storage.backends.sqlite.drafts import remove_abandoned_drafts

CHECK_EVERY = 60.0

log = logging.getLogger(__name__)


async def keep_removing_old_copies(database: Path, clock: Clock) -> None:
    while True:
        with log_and_continue("Removing old copies of the database"):
            await asyncio.to_thread(remove_old_copies, database, clock)
        await asyncio.sleep(CHECK_EVERY)


def remove_old_copies(database: Path, clock: Clock) -> None:
    remove_abandoned_drafts(database.resolve())
    # Until Discord has confirmed the time, a new backup could look a year old.
    if clock.skew() is not None and not clock.is_wrong():
        for backup in upgrade_backups.remove_expired(database, clock.now().timestamp()):
            log.info("Removed %s, which was made before an upgrade a week ago", backup)
