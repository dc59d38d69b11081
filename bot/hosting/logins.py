"""Keeping within Discord's daily allowance of logins, even if the bot crashes at every start.

Discord resets the token of a bot that uses up the allowance, which is usually 1,000. Discord also
reports how many logins are left, so the bot needs no count of its own that a crash could lose.
"""

import asyncio
import logging

import discord

RESERVE = 100
"""Logins that are kept back, because each shard needs one to connect and more to reconnect."""

log = logging.getLogger(__name__)


def seconds_to_wait(limits: discord.SessionStartLimits) -> float:
    """Return how long to wait before connecting.

    There is no wait until half of the allowance is used. After that, the remaining logins are
    spread evenly over the time until Discord renews the allowance.
    """
    if limits.remaining > limits.total / 2:
        return 0
    return limits.reset_after / 1000 / max(limits.remaining - RESERVE, 1)


async def wait_for_allowance(limits: discord.SessionStartLimits) -> None:
    if seconds := seconds_to_wait(limits):
        log.warning(
            "Discord allows only %d more logins today, so the bot waits %.0f seconds to connect. "
            "If it keeps restarting, look for the cause earlier in this log.",
            limits.remaining,
            seconds,
        )
        await asyncio.sleep(seconds)
