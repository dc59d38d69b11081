"""Learning the true time from Discord's replies, and telling the operator if the clock is wrong."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, timedelta
from email.utils import parsedate_to_datetime

import aiohttp
import discord

from bot.chat.delivery.failures import log_and_continue
from bot.services.clock import Clock

CHECK_EVERY = 10.0

log = logging.getLogger(__name__)


def follow_discords_time(hooks: aiohttp.TraceConfig, clock: Clock) -> None:
    """Give the clock the Date header of each reply. `hooks` is a client's `http_trace`."""
    last_date = None

    async def note_date(_: object, __: object, call: aiohttp.TraceRequestEndParams) -> None:
        nonlocal last_date
        headers = call.response.headers
        # A cached file has the date on which it was stored, and an error may come from any proxy.
        if "Age" not in headers and call.response.ok and headers.get("Date") != last_date:
            last_date = headers.get("Date")
            with suppress(ValueError):
                moment = parsedate_to_datetime(last_date or "")
                clock.note_true_time(moment.replace(tzinfo=moment.tzinfo or UTC))

    hooks.on_request_end.append(note_date)


def describe_skew(seconds: float) -> str:
    span = timedelta(seconds=round(abs(seconds)))
    return f"{span} {'ahead of' if seconds > 0 else 'behind'} Discord's"


async def watch_clock(bot: discord.Client, clock: Clock) -> None:
    """Log when the clock goes wrong and when it is right again. The runner stops the use cases."""
    while True:
        if clock.is_wrong():
            await _wait_until_right(bot, clock)
            # Work that follows a connection, such as noticing which servers have left, was refused.
            if bot.is_ready():
                bot.dispatch("ready")
        await asyncio.sleep(1)


async def _wait_until_right(bot: discord.Client, clock: Clock) -> None:
    await _ask_the_time(bot)
    if not clock.is_wrong():
        return
    log.error(
        "This machine's clock is wrong: it is %s. The bot changes nothing until it is right. "
        "Set the clock, or turn on network time.",
        describe_skew(clock.skew() or 0),
    )
    while clock.is_wrong():
        await asyncio.sleep(CHECK_EVERY)
        await _ask_the_time(bot)
    log.info("The clock is right again")


async def _ask_the_time(bot: discord.Client) -> None:
    """The monotonic clock stops while a machine sleeps, which makes a right clock look wrong."""
    with log_and_continue("Asking Discord for the time"):
        await bot.application_info()
