"""One seed, from the bot's first start until it has recovered or has run out of time."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from discord.utils import snowflake_time

from tests.loopback import BotProcess, Discord
from tests.loopback.schedule import FaultSchedule
from tests.process.chaos.checks import Inspection
from tests.process.chaos.play import Club
from tests.process.probes import TIMEOUT
from tests.storage.audit import connect, faults_in

SECONDS_OF_FAULTS, RECOVERS_WITHIN = 8, 15
STAYS_RIGHT_FOR = 1.5
"""A right state counts only if it lasts, since a doubled message could still be on its way."""
GIVES_UP_AFTER = 40
"""A seed that is late has failed, but waiting tells it from one that is stuck. This ends before the
bot's sweep of each minute could mend anything."""

PLAYED = {
    "guesses": "SELECT count(*) FROM guesses",
    "shared wins": "SELECT count(*) FROM games WHERE mode = 'shared' AND status = 'won'",
    "dailies": "SELECT count(*) FROM games WHERE mode = 'daily' AND status != 'open'",
    "cards": "SELECT count(*) FROM challenges WHERE puzzle_id > 0",
    "closed cards": "SELECT count(*) FROM challenges WHERE puzzle_id > 0 AND status != 'open'",
}


class Outcome(NamedTuple):
    complaints: list[str]
    recovery: float
    """The seconds from the end of the last fault until everything was right."""
    transcript: str
    played: Counter
    """How much there was to check."""


async def run_seed(seed, folder):
    async with Discord(message_content=True, limit_messages=True, limit_requests=True) as discord:
        discord.patience = TIMEOUT
        bot = BotProcess(discord, folder, env={"WORDCODE_LETTER_TILES": "false"})
        try:
            await bot.start()
            with connect(bot.database) as db:
                schedule, clubs = await _play_through_faults(bot, db, seed)
                inspect = partial(Inspection, discord, db, clubs, schedule.removed)
                complaints, recovery = await _recovery(bot, inspect, schedule.ended_at)
                played = {name: db.execute(sql).fetchone()[0] for name, sql in PLAYED.items()}
        finally:
            await bot.kill()
    complaints += [line for line in bot.log.splitlines() if " ERROR " in line]
    complaints += [f"The database is wrong: {rule}" for rule in faults_in(bot.database)]
    return Outcome(complaints, recovery, _transcript(bot, schedule), Counter(played))


async def _play_through_faults(bot, db, seed):
    clubs = [Club(bot.discord, db, name, seed) for name in ("ash", "elm", "oak")]
    await asyncio.gather(*(club.set_up() for club in clubs))
    await bot.kill()
    for club in clubs:
        club.make_recap_and_reminders_due()
    await bot.start()

    channels = [channel for club in clubs for channel in club.channels]
    schedule = FaultSchedule(bot, channels, seed, SECONDS_OF_FAULTS)
    async with asyncio.TaskGroup() as group:
        players = [group.create_task(club.play()) for club in clubs]
        await schedule.run()
        for task in players:
            task.cancel()
    return schedule, clubs


async def _recovery(bot, inspect, ended_at):
    """Watch for the whole time, since a call that times out is repeated only seconds later."""
    waited_before, right_since, at_deadline = _waits_for_cpu(bot), None, []
    while True:
        complaints, passed = inspect().complaints(), time.monotonic() - ended_at
        if complaints:
            right_since = None
            if passed > GIVES_UP_AFTER:
                verdict, at_deadline = f"It was still wrong after {passed:.0f} s", complaints
                break
            if passed <= RECOVERS_WITHIN or not at_deadline:
                at_deadline = complaints
        elif right_since is None:
            right_since = passed
        elif passed >= max(RECOVERS_WITHIN, right_since + STAYS_RIGHT_FOR):
            if right_since <= RECOVERS_WITHIN:
                return [], right_since
            verdict = f"It came right only after {right_since:.0f} s"
            break
        await asyncio.sleep(0.25)
    waited = max((_waits_for_cpu(bot) - waited_before).values(), default=0)
    return [f"{verdict}, of which the bot waited {waited:.0f} s for a CPU.", *at_deadline], passed


def _waits_for_cpu(bot):
    """Return how long each of the bot's threads has been ready but not running, if Linux says."""
    seconds = Counter()
    for path in Path(f"/proc/{bot.pid}/task").glob("*/schedstat"):
        with suppress(OSError):
            seconds[path] = int(path.read_text().split()[1]) / 1e9
    return seconds


def _transcript(bot, schedule):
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
    text = "\n".join(f"{at - schedule.ended_at:6.2f} {line}" for at, line in sorted(lines))
    for channel in discord.channels.values():
        text = text.replace(str(channel.id), channel.name)
    return f"{text}\n\n{bot.log}"
