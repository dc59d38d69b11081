"""`wordcode run`: open the database, connect to Discord, serve, and shut down cleanly."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import aiohttp
import discord

from bot.chat.client import WordCode
from bot.chat.delivery.failures import DISCORD_FAILURES, describe_failure, is_permanent_failure
from bot.chat.page.access import PageAccess
from bot.chat.page.activity import ActivityAccess
from bot.chat.page.links import Page
from bot.hosting import message_content
from bot.hosting.clock_watch import follow_discords_time, watch_clock
from bot.hosting.logins import wait_for_allowance
from bot.hosting.open_storage import describe_database
from bot.hosting.page import listen, local_url, serving_page
from bot.hosting.process import Process, finishes_before, run_process
from bot.hosting.settings import CannotStart, Settings
from bot.hosting.tokens import explain_refusal, require_token, token_in
from bot.web import sdk_bundle
from bot.web.site import Site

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
    await run_process(settings, settings.shards(), partial(_serve_both, token=token))


async def _serve_both(process: Process, token: str) -> None:
    """The page opens first, so that it works for guests while Discord cannot be reached."""
    settings, access = process.settings, PageAccess()
    if settings.web_url is None:
        await _keep_connected(process, token, None, access)
        return
    secret = settings.client_secret.get_secret_value() if settings.client_secret else None
    if secret and not sdk_bundle.is_made():
        log.warning("The Activity is off, because its SDK is not bundled. Run `wordcode check`")
    site = Site(
        process.services,
        process.solver,
        process.monitor.metrics,
        settings.web_url,
        open_to_guests=bool(settings.web_open),
        proxies=settings.web_proxies,
        discord=access,
        activity=ActivityAccess(access, secret) if secret else None,
        token=token,
    )
    with listen(settings.web_host, settings.web_port) as listener:
        async with serving_page(site, listener) as page:
            log.info("The page is at %s", page.url)
            if page.url != local_url(listener):
                log.info("That address must lead to %s", local_url(listener))
            await _keep_connected(process, token, page, access)


async def _keep_connected(
    process: Process, token: str, page: Page | None, access: PageAccess
) -> None:
    settings, services, monitor = process.settings, process.services, process.monitor
    stop = process.stop
    retry_wait, read_messages = 1, bool(settings.read_messages)
    while not stop.is_set():
        # Each attempt has a new client, because logging in again would load the cogs twice.
        bot = access.bot = WordCode(
            services,
            process.solver,
            monitor.metrics,
            letter_tiles=settings.letter_tiles,
            read_messages=read_messages,
            only_servers=settings.servers,
            page=page,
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
    if await finishes_before(stop, connection):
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
