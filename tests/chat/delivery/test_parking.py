import asyncio

from bot.chat.delivery.failures import Undeliverable
from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.outbox import Outbox
from bot.services.clock import Clock


async def test_a_permission_that_returns_while_a_job_is_failing_is_not_missed():
    outbox, runs = Outbox(Clock()), []

    async def post():
        runs.append("tried")
        if len(runs) == 1:
            outbox.retry_parked(7)
            await asyncio.sleep(0)
        raise Undeliverable

    outbox.update(Purpose("Posting", Priority.BOARD, 7), 1, post)
    await outbox.wait_for("Posting", 1, 20)
    assert len(runs) == 2 and outbox.is_parked("Posting", 1)


async def test_a_job_that_comes_after_the_close_never_runs():
    outbox, runs = Outbox(Clock()), asyncio.Queue()
    await outbox.close(0)
    outbox.update(Purpose("Posting", Priority.BOARD, 7), 1, lambda: runs.put(None))
    await asyncio.sleep(0)
    assert runs.empty()
