"""Entry points that change how a process keeps time, then run `wordcode` as usual."""

import os
import time
from pathlib import Path

from bot import cli
from bot.chat.delivery.scheduler import Scheduler
from bot.services.runner import Services
from bot.storage.backends.postgres import worker

CLOCK = "clock"
"""The file that holds how many seconds the bot's clock is ahead of the real one."""
ROUNDS = "rounds-{pid}"
"""The file in which a process writes the name of each background job that it has finished."""


def hurried():
    """Follow the test's clock, and do a minute's background work four times a second."""
    every = Scheduler.every

    def every_often(self, seconds, name, work):
        async def work_and_note():
            await work()
            with Path(ROUNDS.format(pid=os.getpid())).open("a") as file:
                print(name, file=file)

        every(self, max(seconds / 240, 0.25), name, work_and_note)

    Scheduler.every = every_often
    Services.now = lambda _: time.time() + float(Path(CLOCK).read_text())
    cli.app()


def without_upkeep():
    """Do no background work, so that whatever happens is the direct result of a request."""
    Scheduler.every = lambda *_: None
    cli.app()


def waiting_long_to_confirm():
    """Run without upkeep, and wait a minute to learn whether a commit was saved."""
    worker.CONFIRM_WAIT = 60
    without_upkeep()
