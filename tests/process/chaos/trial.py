"""One seed, from the bot's first start until it has recovered or has run out of time."""

import asyncio
import time
from typing import NamedTuple

from discord.utils import snowflake_time

from tests.loopback import BotProcess, Discord
from tests.loopback.schedule import LONGEST_START, FaultSchedule
from tests.process.chaos.checks import Inspection
from tests.process.chaos.play import Club
from tests.process.probes import TIMEOUT
from tests.storage.audit import faults_in

SECONDS_OF_FAULTS, RECOVERS_WITHIN = 8, 15
STAYS_RIGHT_FOR = 1.5
"""A right state counts only if it lasts, since a doubled message could still be on its way."""


class Outcome(NamedTuple):
    complaints: list[str]
    recovery: float
    """The seconds from the end of the last fault until everything was right."""
    transcript: str


async def run_seed(seed, folder):
    async with Discord(message_content=True, limit_messages=True, limit_requests=True) as discord:
        discord.patience = TIMEOUT
        bot = BotProcess(discord, folder, env={"WORDCODE_LETTER_TILES": "false"})
        clubs = [Club(bot, name, seed) for name in ("ash", "elm", "oak")]
        channels = [channel for club in clubs for channel in club.channels]
        schedule = FaultSchedule(bot, channels, seed, SECONDS_OF_FAULTS)
        try:
            await bot.start(seconds=LONGEST_START)
            await asyncio.gather(*(club.set_up() for club in clubs))
            await bot.kill()
            for club in clubs:
                club.make_recap_and_reminders_due()
            await bot.start(seconds=LONGEST_START)
            async with asyncio.TaskGroup() as group:
                players = [group.create_task(club.play()) for club in clubs]
                await schedule.run()
                for task in players:
                    task.cancel()
            ended_at = schedule.ended_at
            complaints, recovery = await _recovery(bot, clubs, schedule.removed, ended_at)
        finally:
            await bot.kill()
    complaints += [line for line in bot.log.splitlines() if " ERROR " in line]
    complaints += [f"The database is wrong: {rule}" for rule in faults_in(bot.database)]
    return Outcome(complaints, recovery, _transcript(bot, schedule, ended_at))


async def _recovery(bot, clubs, removed, ended_at):
    right_since = None
    while True:
        complaints, passed = (
            Inspection(bot, clubs, removed).complaints(),
            time.monotonic() - ended_at,
        )
        if complaints:
            right_since = None
            if passed > RECOVERS_WITHIN:
                return complaints, passed
        elif right_since is None:
            right_since = passed
        elif passed - right_since >= STAYS_RIGHT_FOR:
            is_late = right_since > RECOVERS_WITHIN
            return ["Everything came right, but too late."] * is_late, right_since
        await asyncio.sleep(0.25)


def _transcript(bot, schedule, ended_at):
    """List the faults, the bot's calls and its messages. Times count from the last fault's end."""
    discord, wall_clock = bot.discord, time.time() - time.monotonic()
    lines = [(at, f"FAULT {text}") for at, text in schedule.story]
    for call in discord.calls:
        path = call.path
        if interaction := next(filter(None, map(discord.interactions.get, path.split("/"))), None):
            action = interaction.data.get("name") or interaction.data["custom_id"]
            path = f"{path.split('/')[1]} {interaction.channel.name}: {action}"
        lines.append((call.at, f"{call.method} {path} -> {call.status}"))
    for message in [*discord.messages.values(), *schedule.removed]:
        if message.author is discord.bot and not message.ephemeral:
            at = snowflake_time(message.id).timestamp() - wall_clock
            lines.append(
                (at, f"MESSAGE {message.id} {message.channel.name}: {message.text!r:.200}")
            )
    text = "\n".join(f"{at - ended_at:6.2f} {line}" for at, line in sorted(lines))
    for channel in discord.channels.values():
        text = text.replace(str(channel.id), channel.name)
    return f"{text}\n\n{bot.log}"
