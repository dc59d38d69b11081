"""How time passes in the simulated Discord, and how the bot sleeps there."""

import asyncio

import simcord

from bot.demo.clock import simulated_sleep

LOOK_EVERY = 0.002
"""The seconds between simcord's looks at a busy bot. It also looks whenever a task ends."""

LONG_SLEEP = 30


class LoadProofEnv(simcord.Env):
    """A simulated Discord whose clock does not depend on how busy the machine is.

    simcord also runs each timer in real time, and moves its clock forward when one fires. So a
    request that took two real seconds would be deferred, and would shift every later deadline.
    Here a timer of a second or more fires only when the test lets time pass.
    """

    def _schedule_timer(self, record, *args):
        if record.when - self._virtual_time < 1:
            super()._schedule_timer(record, *args)

    async def _settle_internal(self, *, timeout=None, idle=None, **options):
        """simcord gives a bot five seconds to start, which a busy machine can exceed."""
        await super()._settle_internal(timeout=self.settle_timeout, idle=LOOK_EVERY, **options)


class Alarms:
    """Long sleeps that end at the same moment share one timer.

    At each look, simcord compares every sleeping task with every timer. With a timer for each of
    the bot's background jobs, that would take a third of a test's time.
    """

    def __init__(self, get_env):
        self._get_env = get_env
        self._alarms = {}

    async def sleep(self, seconds):
        if seconds < LONG_SLEEP:
            await simulated_sleep(seconds)
            return
        loop = asyncio.get_running_loop()
        due = loop.time() + seconds
        if due not in self._alarms:
            self._alarms[due] = asyncio.Event()
            loop.call_later(seconds, lambda: self._alarms.pop(due).set())
        await self._get_env().external_wait(self._alarms[due].wait(), reason="a long sleep")
