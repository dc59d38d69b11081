"""`wordcode run`: open the database, connect to Discord, serve, and shut down cleanly."""

import asyncio
import logging
import signal
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.chat.client import WordCode
from bot.chat.delivery.failures import DISCORD_FAILURES, describe_failure, is_permanent_failure
from bot.hosting import message_content
from bot.hosting.clock_watch import follow_discords_time, watch_clock
from bot.hosting.logins import wait_for_allowance
from bot.hosting.monitor import Monitor
from bot.hosting.old_copies import keep_removing_old_copies
from bot.hosting.open_storage import describe_database, open_storage, stopping_if_unusable
from bot.hosting.settings import CannotStart, Settings
from bot.hosting.tokens import explain_refusal, require_token, token_in
from bot.services.hints.solver_queue import SolverQueue
from bot.services.runner import Services
from wordlists.word_list import shipped_words

SHUTDOWN_WAIT = 8.0
"""Seconds that unfinished requests get at shutdown. Docker kills the process after ten."""
LONGEST_RETRY_WAIT = 60
"""The most seconds between two attempts to reach Discord."""
WRONG_SHARDS = (4010, 4011)
"""The gateway's close codes for an invalid shard, and for too few shards."""

log = logging.getLogger(__name__)


class DiscordUnreachable(Exception):
    """The network or Discord is down, so a later attempt to connect may succeed."""


class MessageContentIsOn(Exception):
    """The bot may read messages. That takes a new client, because a client's intents are fixed."""


async def serve(settings: Settings) -> None:
    token = require_token(token_in(settings))
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with AsyncExitStack() as stack:
        opening = asyncio.create_task(stack.enter_async_context(open_storage(settings)))
        if not await _finishes_before(stop, opening):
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
        await _keep_connected(services, solver, monitor, token, settings, stop)
        if watching.done():
            with stopping_if_unusable(settings):
                watching.result()


async def _finishes_before(stop: asyncio.Event, task: asyncio.Task[Any]) -> bool:
    stopped = asyncio.create_task(stop.wait())
    await asyncio.wait([task, stopped], return_when=asyncio.FIRST_COMPLETED)
    stopped.cancel()
    return task.done()


async def _keep_connected(
    services: Services,
    solver: SolverQueue,
    monitor: Monitor,
    token: str,
    settings: Settings,
    stop: asyncio.Event,
) -> None:
    retry_wait, read_messages = 1, bool(settings.read_messages)
    while not stop.is_set():
        # Each attempt has a new client, because logging in again would load the cogs twice.
        bot = WordCode(
            services,
            solver,
            monitor.metrics,
            letter_tiles=settings.letter_tiles,
            read_messages=read_messages,
            only_servers=settings.servers,
        )
        follow_discords_time(bot.http_hooks, services.clock)
        monitor.checks["gateway"] = bot.is_connected
        async with bot:
            try:
                await _run_until_stopped(bot, token, settings, stop)
                return
            except MessageContentIsOn:
                read_messages = True
                continue
            except DiscordUnreachable as error:
                log.warning(
                    "Discord cannot be reached: %s. Trying again in %d s.", error, retry_wait
                )
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), retry_wait)
        retry_wait = min(2 * retry_wait, LONGEST_RETRY_WAIT)


async def _run_until_stopped(
    bot: WordCode, token: str, settings: Settings, stop: asyncio.Event
) -> None:
    connection = asyncio.create_task(_connect(bot, token, settings))
    if await _finishes_before(stop, connection):
        await connection
    else:
        log.info("Stopping")
        await bot.dispatcher.drain(SHUTDOWN_WAIT)
        connection.cancel()


async def _connect(bot: WordCode, token: str, settings: Settings) -> None:
    try:
        may_upgrade = settings.read_messages is None and not bot.intents.message_content
        if may_upgrade and await message_content.is_on(token):
            raise MessageContentIsOn
        await bot.login(token)
        log.info("The database is %s", describe_database(settings))
        limits = await bot.fetch_session_start_limits()
        bot.identify_buckets = limits.max_concurrency
        watching = asyncio.create_task(watch_clock(bot, bot.services.clock))
        try:
            await wait_for_allowance(limits)
            await bot.connect()
        finally:
            watching.cancel()
    except aiohttp.ClientConnectorCertificateError:
        raise DiscordUnreachable(
            "its certificate was not accepted, which happens if this machine's clock is wrong"
        ) from None
    except discord.LoginFailure:
        raise CannotStart(f"Discord refused DISCORD_TOKEN. {explain_refusal(token)}") from None
    except discord.PrivilegedIntentsRequired:
        if settings.read_messages is None:
            raise CannotStart(
                "Discord no longer allows the Message Content intent. Start the bot again. "
                "If this happens again, set WORDCODE_READ_MESSAGES to false."
            ) from None
        raise CannotStart(
            "WORDCODE_READ_MESSAGES needs the Message Content intent. "
            "Turn that on under Bot in the developer portal, or turn the setting off."
        ) from None
    except discord.ConnectionClosed as error:
        if error.code in WRONG_SHARDS:
            raise CannotStart(
                "Discord refused these shards. Raise WORDCODE_SHARD_COUNT: a shard may have at "
                "most 2,500 servers."
            ) from None
        raise CannotStart(
            f"Discord closed the connection for good (code {error.code}). Check DISCORD_TOKEN."
        ) from None
    except (*DISCORD_FAILURES, discord.GatewayNotFound) as error:
        if is_permanent_failure(error):
            raise CannotStart(
                f"The login was refused: {describe_failure(error)}. Check DISCORD_TOKEN."
            ) from None
        raise DiscordUnreachable(describe_failure(error)) from None
