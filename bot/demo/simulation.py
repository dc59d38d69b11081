"""The simulated Discord behind the demo, and keeping its clock in step with the real one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import simcord

from bot.chat.client import WordCode
from bot.chat.drawing.pictures.tiles import tiles_of
from bot.demo.pages import Pages
from wordlists.languages import language, language_codes

TICK = 0.5


@asynccontextmanager
async def simulation(bot: WordCode) -> AsyncIterator[simcord.Env]:
    """Run the simulator on the bot's clock, with a timeout long enough for the solver."""
    env = simcord.Env(bot, settle_timeout=60)
    env.backend.edit_bot_profile("Word Code")
    env.backend.advance_clock(_seconds_behind(env, bot))
    _add_every_tile(env)
    await env.start()
    try:
        yield env
    finally:
        await env.shutdown()
        bot.solver.close()


async def keep_time(env: simcord.Env, bot: WordCode, pages: Pages) -> None:
    """Run the bot's background work until the visitor ends the demo.

    The simulator wakes that work only when it is told that time has passed.
    """
    while not pages.ended:
        await asyncio.sleep(TICK)
        async with pages.busy:
            calls = len(env.http_requests)
            await env.advance_time(_seconds_behind(env, bot))
            if len(env.http_requests) != calls and pages.is_open:
                await pages.refresh()


def _add_every_tile(env: simcord.Env) -> None:
    """A page shows only the emoji that existed when it opened, so no language's may come later."""
    names = (name for code in language_codes() for name in tiles_of(language(code)))
    for name in dict.fromkeys(names):
        env.backend.create_application_emoji(name)


def _seconds_behind(env: simcord.Env, bot: WordCode) -> float:
    return max(0.0, (bot.services.clock.now() - env.now()).total_seconds())
