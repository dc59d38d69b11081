"""A seeded schedule of faults.

A seed fixes which faults come and when. What they hit also depends on the bot's timing, so a seed
that has failed may not fail every time.
"""

import asyncio
import math
import random
import time
from contextlib import suppress
from typing import NamedTuple

from tests.loopback.process import LONGEST_START

POSTS = "POST /channels/*/messages"
CALLBACKS = "POST /interactions/*"
COUNTED = "* /[!iw]*"
"""Every route but those of interactions and their webhooks, which no global limit covers."""
ROUTES = ("*", "*", COUNTED, COUNTED, POSTS, POSTS, CALLBACKS, "PATCH *", "DELETE *")
PERMISSIONS = ("view_channel", "send_messages", "embed_links", "read_message_history")
WEIGHTS = {
    "server_errors": 6,
    "rate_limits": 2,
    "global_rate_limits": 1,
    "timeouts": 3,
    "gateway_drop": 2,
    "deleted_messages": 3,
    "deleted_channel": 1,
    "lost_permission": 4,
}
FAULTS_A_SECOND, LONGEST = 2, 4
TICK = 0.05


class Entry(NamedTuple):
    at: float
    seconds: float
    kind: str
    seed: float


def entries_for(seed, seconds):
    chance = random.Random(seed)
    kinds = chance.choices(list(WEIGHTS), WEIGHTS.values(), k=round(seconds * FAULTS_A_SECOND))
    entries = []
    for kind in kinds + ["kill"] * chance.choice((0, 1, 1)):
        # Some faults are already under way as the bot starts and sends what is due.
        at = max(0, chance.uniform(-1, seconds - 0.5))
        lasts = min(chance.uniform(0.5, LONGEST), seconds - at)
        entries.append(Entry(at, lasts, kind, chance.random()))
    return entries


class FaultSchedule:
    """`channels` are those whose messages, permissions and existence are at risk."""

    def __init__(self, bot, channels, seed, seconds):
        self.bot, self.discord, self.channels = bot, bot.discord, channels
        self.story = []  # What was done, as pairs of the monotonic time and a description.
        self.removed = []  # The messages that a moderator deleted.
        self._seconds = seconds
        self._is_loading = False
        self.entries = entries_for(seed, seconds)

    async def run(self):
        """Return when the last fault has ended, and the bot is on line if it was killed."""
        async with asyncio.TaskGroup() as group:
            for entry in self.entries:
                group.create_task(self._run(entry))
            await self._sleep(self._seconds)
            self._note("the schedule ends")

    @property
    def ended_at(self):
        return self.story[-1][0]

    async def _run(self, entry):
        await self._sleep(entry.at)
        await getattr(self, f"_{entry.kind}")(random.Random(entry.seed), entry.seconds)

    async def _sleep(self, seconds):
        """The schedule stands still while Python loads, which is slow on a busy machine."""
        while seconds > 0:
            began = time.monotonic()
            await asyncio.sleep(min(seconds, TICK))
            if not self._is_loading:
                seconds -= time.monotonic() - began

    def _note(self, text):
        self.story.append((time.monotonic(), text))

    async def _keep_up(self, fault, name, chance, seconds):
        odds = chance.choice((0.3, 0.6, 1))
        fault.strikes = lambda: chance.random() < odds
        name += f" on {odds:.0%} of {fault.pattern}{', after the effect' * fault.applied}"
        self._note(f"begin: {name}")
        await self._sleep(seconds)
        fault.end()
        self._note(f"end: {name}")

    async def _server_errors(self, chance, seconds):
        status, applied = chance.choice((500, 502, 503)), chance.random() < 0.5
        route = chance.choice(ROUTES)
        fault = self.discord.faults.fail(route, status, times=math.inf, applied=applied)
        await self._keep_up(fault, str(status), chance, seconds)

    async def _rate_limits(self, chance, seconds):
        route, wait = chance.choice(ROUTES), chance.uniform(0.1, 2)
        fault = self.discord.faults.fail(route, 429, times=math.inf, retry_after=wait)
        await self._keep_up(fault, "429", chance, seconds)

    async def _global_rate_limits(self, chance, seconds):
        fault = self.discord.faults.fail(
            COUNTED, 429, times=math.inf, retry_after=chance.uniform(0.1, 2), is_global=True
        )
        await self._keep_up(fault, "global 429", chance, seconds)

    async def _timeouts(self, chance, seconds):
        """These calls are never answered."""
        route, applied = chance.choice(ROUTES), chance.random() < 0.5
        fault = self.discord.faults.hold(route, times=math.inf, applied=applied)
        await self._keep_up(fault, "no answer", chance, seconds / 2)

    async def _gateway_drop(self, chance, seconds):
        resumable, gateway = chance.random() < 0.5, self.discord.gateway
        self._note(f"begin: gateway down, {'resumable' if resumable else 'session lost'}")
        with gateway.outage():
            gateway.drop(resumable=resumable)
            await self._sleep(seconds / 2)
        self._note("end: gateway down")

    async def _deleted_messages(self, chance, _seconds):
        for channel in chance.sample(self.channels, 3):
            if own := [each for each in channel.history() if each.author is self.discord.bot]:
                own[-1].delete()
                self.removed.append(own[-1])
                self._note(f"message {own[-1].id} deleted in {channel.name}")

    async def _deleted_channel(self, chance, _seconds):
        if not (channel := chance.choice(self.channels)).deleted:
            channel.delete()
            self._note(f"{channel.name} deleted")

    async def _lost_permission(self, chance, seconds):
        permission = chance.choice(PERMISSIONS)
        channels = chance.sample(self.channels, 3)
        for is_held in (False, True):
            for channel in channels:
                if not channel.deleted:
                    channel.permit_bot(**{permission: is_held})
            names = ", ".join(each.name for each in channels)
            self._note(f"{'end' if is_held else 'begin'}: no {permission} in {names}")
            await self._sleep(0 if is_held else seconds)

    async def _kill(self, chance, seconds):
        """Kill the bot in the middle of a call, if it makes one in time."""
        route, applied = chance.choice((POSTS, POSTS, CALLBACKS, "*")), chance.random() < 0.7
        held = self.discord.faults.hold(route, applied=applied)
        with suppress(TimeoutError):
            await self.discord.until(lambda: not held.times, seconds=seconds)
        held.end()
        await self.bot.kill()
        self._note(f"kill -9 during {route}{', after the effect' * applied}")
        self._is_loading, killed, calls = True, self.bot.pid, self.discord.calls
        starting = asyncio.create_task(self.bot.start())
        await self.discord.until(
            lambda: starting.done() or calls[-1].pid == self.bot.pid != killed,
            seconds=LONGEST_START,
        )
        self._is_loading = False
        self._note("the bot runs again")
        await starting
