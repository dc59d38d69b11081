"""`wordcode demo`: the real cogs in a browser page, against a simulated Discord."""

import asyncio
import signal
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.chat.client import WordCode
from bot.chat.page.access import PageAccess
from bot.demo.clock import simulated_sleep
from bot.demo.pages import CHANNEL, Page, Pages, serve_pages
from bot.demo.simulation import keep_time, simulation
from bot.hosting.page import listen, local_url, serving_page
from bot.hosting.settings import CannotStart
from bot.metrics import Metrics
from bot.services.clock import Clock
from bot.services.hints.solver_queue import SolverQueue
from bot.services.runner import Services
from bot.storage.backends.sqlite.database import open_database
from bot.web.site import Site
from wordlists.word_list import shipped_words

PLAYERS = ("Player 1", "Player 2", "Player 3")


async def run_demo(*, dm: bool, port: int | None, browser: bool, letter_tiles: bool) -> None:
    demo, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert demo is not None
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(demo.cancel))
    with TemporaryDirectory(prefix="wordcode-demo-") as folder, suppress(asyncio.CancelledError):
        async with open_database(Path(folder) / "demo.db") as database:
            services = Services(database, shipped_words, Clock(sleep=simulated_sleep))
            try:
                async with bot_with_page(services, letter_tiles=letter_tiles) as bot:
                    await _present(bot, dm=dm, port=port, browser=browser)
            except (OSError, simcord.SetupError) as error:
                message = f"The demo cannot be served (try another --port): {error}"
                raise CannotStart(message) from None


@asynccontextmanager
async def bot_with_page(services: Services, *, letter_tiles: bool) -> AsyncIterator[WordCode]:
    """Serve the page on any free port, open to guests, and yield a bot that links to it."""
    solver, metrics, access = SolverQueue(services), Metrics(), PageAccess()
    with listen("127.0.0.1", 0) as listener:
        url = local_url(listener)
        site = Site(services, solver, metrics, url, open_to_guests=True, discord=access)
        async with serving_page(site, listener) as page:
            access.bot = WordCode(
                services,
                solver,
                metrics,
                letter_tiles=letter_tiles,
                read_messages=True,
                shard_count=1,
                page=page,
            )
            yield access.bot


async def _present(bot: WordCode, *, dm: bool, port: int | None, browser: bool) -> None:
    async with serve_pages(bot, port) as pages, simulation(bot) as env:
        await set_up_server(env, pages)
        url = await pages.show(env, list(pages.places)[1] if dm else CHANNEL)
        print(f"Word Code demo: {url}", flush=True)
        print("Type a word in the message box. /goto moves to a DM. Ctrl+C ends it.", flush=True)
        print("/web, or Open board under a private board, leads to the page.", flush=True)
        if browser:
            webbrowser.open(url)
        await keep_time(env, bot, pages)


async def set_up_server(env: simcord.Env, pages: Pages) -> None:
    """The first player owns the server, so every control can be tried."""
    users = [env.create_user(name) for name in PLAYERS]
    server = env.create_guild("Word Code demo", owner=users[0])
    channel = server.create_text_channel("word-game")
    members = [server.add_member(user) for user in users]
    pages.places[CHANNEL] = Page(channel, members)
    await env.settle()
    for name, user in zip(PLAYERS, users, strict=True):
        pages.places[f"{name}'s DM"] = Page(user.dm_channel, [user])
    for user in users:
        await user.slash("goto")
    await members[0].slash(
        channel, "server settings", results_channel=channel, recap_channel=channel
    )
    await members[0].slash(channel, "goto")
    await members[0].slash(channel, "server channel", game=True, length=5)
