"""Sleeping inside the simulated Discord."""

from discord.ext import tasks


async def simulated_sleep(seconds: float) -> None:
    """Sleep in a way that the simulator recognises as idle.

    It holds every action up until an `asyncio.sleep` has ended, but it does not wait for a
    `tasks.loop` that is between two turns.
    """

    @tasks.loop(seconds=max(seconds, 0))
    async def timer() -> None:
        if timer.current_loop:
            timer.stop()

    await timer.start()
