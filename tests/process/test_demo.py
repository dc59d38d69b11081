"""The demo: a running game channel, with links to each player's DM."""

import asyncio
from urllib.parse import quote, urlsplit

import aiohttp

from bot import demo
from bot.chat.client import WordCode
from bot.demo.clock import simulated_sleep
from bot.demo.pages import CHANNEL, serve_pages
from bot.demo.simulation import keep_time, simulation
from bot.metrics import Metrics
from bot.services.channels import rounds
from bot.services.clock import Clock
from bot.services.hints.solver_queue import SolverQueue
from bot.services.runner import Services
from bot.storage.backends.sqlite.database import open_database
from tests.harness import text_of
from wordlists.word_list import shipped_words


async def test_rounds_follow_by_themselves_and_a_link_moves_to_a_dm(tmp_path, monkeypatch):
    monkeypatch.setattr(rounds, "PAUSE", 1)
    secrets = iter(["crane", "moist"])
    async with open_database(tmp_path / "demo.db") as database:
        services = Services(
            database, shipped_words, Clock(sleep=simulated_sleep), lambda _: next(secrets)
        )
        bot = WordCode(
            services,
            SolverQueue(services),
            Metrics(),
            letter_tiles=False,
            read_messages=True,
            shard_count=1,
        )
        async with serve_pages(bot, None) as pages, simulation(bot) as env:
            await demo.set_up_server(env, pages)
            first_url = await pages.show(env, CHANNEL)
            channel, (player, *_) = pages.places[CHANNEL]
            await player.send(channel, "crane")
            assert "got it in 1" in text_of(channel.history()[-1])

            clock = asyncio.create_task(keep_time(env, bot, pages))
            async with asyncio.timeout(30):
                while "10 guesses left" not in text_of(channel.history()[-1]):
                    await asyncio.sleep(0.1)
            link = f"{pages.links_url}/{quote(list(pages.places)[1])}"
            async with (
                aiohttp.ClientSession() as web,
                web.get(link, allow_redirects=False) as moved,
            ):
                new_url = moved.headers["Location"]
            assert new_url != first_url and urlsplit(new_url).port == urlsplit(first_url).port
            assert not pages.ended
            clock.cancel()
