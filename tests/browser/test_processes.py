"""The page on real processes, which are killed, share a database or also serve the chat."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from functools import partial

from aiohttp.test_utils import unused_port
from playwright.async_api import expect

from tests.browser.pages import Tab
from tests.browser.test_matches import grid_of, heading
from tests.loopback.process import ROOT
from tests.process.probes import secret_of, unstarted_bot

GAME = "/play?length=5&rules=dodger"
"""The secret dodges, so no early guess can end this game."""


@asynccontextmanager
async def wordcode_web(folder, database, port):
    """Serve the page, and kill its process at the end."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "WORDCODE_"))}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from bot.cli import app; app()"),
        *("web", "--no-browser", "--port", str(port)),
        cwd=folder,
        env=inherited | {"PYTHONPATH": str(ROOT), "WORDCODE_DATABASE": str(database)},
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        url = f"http://127.0.0.1:{port}"
        assert url.encode() in await asyncio.wait_for(process.stdout.readline(), 120)
        yield url
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def test_a_game_carries_on_after_the_server_is_killed(tabs, tmp_path):
    settings = tmp_path, tmp_path / "page.db", unused_port()
    async with wordcode_web(*settings) as url:
        tab = await tabs.open(url + GAME)
        await tab.guess("slate")
        await tab.page.keyboard.type("cro")
    notice = tab.page.get_by_text("You are offline")
    await expect(notice).to_be_visible()
    async with wordcode_web(*settings):
        await expect(notice).to_be_hidden()
        await tab.guess("wd")
        assert [row[:5] for row in await tab.rows()] == ["SLATE", "CROWD"]


async def test_two_processes_on_postgresql_serve_one_game(tabs, postgres, tmp_path):
    serve = partial(wordcode_web, tmp_path, postgres.new_database())
    async with (
        serve(unused_port()) as first_url,
        serve(unused_port()) as second_url,
    ):
        first = await tabs.open(first_url + GAME)
        await first.guess("slate")
        # A cookie belongs to a host, whatever its port, so both processes get it.
        second = Tab(await first.page.context.new_page())
        await second.page.goto(second_url)
        await second.guess("crowd")
        await expect(first.board.locator(".played")).to_have_text(["SLATE", "CROWD"])
        await first.guess("funky")
        await expect(second.board.locator(".played")).to_have_text(["SLATE", "CROWD", "FUNKY"])


async def test_three_browsers_play_a_match_beside_a_player_in_discord(tabs, tmp_path):
    url = f"http://127.0.0.1:{(port := unused_port())}"
    env = {"WORDCODE_WEB_URL": url, "WORDCODE_WEB_PORT": port}
    async with unstarted_bot(tmp_path, env=env) as bot:
        channel, ann, cat = bot.discord.guild().channel(), *map(bot.discord.user, ("Ann", "Cat"))
        await bot.start()
        card = (await cat.slash(channel, "match", rounds=1, guests=True)).message
        await ann.press(card, "Join")
        link = (await ann.slash(channel, "web")).message.buttons["Open board"]["url"]
        pages = [await tabs.open(link)]
        for name in ("Sam", "Kim"):
            pages.append(await tabs.open(card.buttons["Invite"]["url"]))
            await pages[-1].page.get_by_role("textbox", name="Name").fill(name)
            await pages[-1].press("Join")
        await heading(pages[0], "4 players")
        await cat.press(card, "Start")
        secret = secret_of(bot, await channel.message("guesses left", viewer=cat))

        await cat.slash(channel, "guess", word=secret)
        for tab in pages:
            await expect(grid_of(tab, "Cat").locator("[data-mark=G]")).to_have_text([""] * 5)
            await tab.guess("aahed")
        await bot.discord.until(lambda: card.text.count("1/6") == 4, "everyone's row on the card")
        for tab in pages:
            await tab.enter(secret)
        for tab in pages:
            await heading(tab, "Cat wins!")
            await expect(grid_of(tab, "Cat")).to_contain_text(secret.upper())
        assert "**Cat** won" in (await channel.message("The match is over")).text
    assert " ERROR " not in bot.log
