"""What `wordcode run` and `wordcode web` both need: the database, the solver and the monitor."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.hosting.misspelt_settings import misspelt_settings
from bot.hosting.monitor import Monitor
from bot.hosting.old_copies import keep_removing_old_copies
from bot.hosting.open_storage import open_storage, stopping_if_unusable
from bot.hosting.settings import Settings
from bot.services.hints.solver_queue import SolverQueue
from bot.services.runner import Services
from bot.storage.coordination import Shards
from wordlists.word_list import shipped_words

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Process:
    settings: Settings
    services: Services
    solver: SolverQueue
    monitor: Monitor
    stop: asyncio.Event
    """This is set by Ctrl+C, by SIGTERM, and when another process has taken this one's place."""


async def run_process(
    settings: Settings, shards: Shards, work: Callable[[Process], Awaitable[None]]
) -> None:
    """Open everything, run `work`, which must return once `stop` is set, and close everything."""
    for sentence in misspelt_settings():
        log.warning(sentence)
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with AsyncExitStack() as stack:
        opening = asyncio.create_task(stack.enter_async_context(open_storage(settings, shards)))
        if not await finishes_before(stop, opening):
            opening.cancel()
            await asyncio.wait([opening])
            return
        database, coordinator = opening.result()
        services = Services(database, shipped_words, coordinator=coordinator)
        solver = stack.enter_context(closing(SolverQueue(services)))
        monitor = Monitor(services)
        if settings.metrics_port is not None:
            await stack.enter_async_context(
                monitor.serving(settings.metrics_host, settings.metrics_port)
            )
        if isinstance(settings.database, Path):
            removing = keep_removing_old_copies(settings.database, services.clock)
            stack.callback(asyncio.create_task(removing).cancel)
        watching = asyncio.create_task(coordinator.watch())
        watching.add_done_callback(lambda _: stop.set())
        stack.callback(watching.cancel)
        await work(Process(settings, services, solver, monitor, stop))
        if watching.done():
            with stopping_if_unusable(settings):
                watching.result()


async def finishes_before(stop: asyncio.Event, task: asyncio.Task[Any]) -> bool:
    stopped = asyncio.create_task(stop.wait())
    await asyncio.wait([task, stopped], return_when=asyncio.FIRST_COMPLETED)
    stopped.cancel()
    return task.done()
