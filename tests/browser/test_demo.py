"""The demo's simulated Discord, on a phone."""

import re

from playwright.async_api import expect

from bot import demo
from bot.demo.clock import simulated_sleep
from bot.demo.pages import CHANNEL, serve_pages
from bot.demo.simulation import simulation
from bot.services.clock import Clock
from bot.services.runner import Services
from bot.storage.backends.sqlite.database import open_database
from wordlists.word_list import shipped_words


async def test_a_command_with_two_options_can_be_read_and_sent(chromium, tmp_path):
    async with (
        open_database(tmp_path / "demo.db") as database,
        demo.bot_with_page(
            Services(database, shipped_words, Clock(sleep=simulated_sleep)), letter_tiles=False
        ) as bot,
        serve_pages(bot, None) as pages,
        simulation(bot) as env,
        await chromium.new_context(viewport={"width": 375, "height": 667}) as context,
    ):
        await demo.set_up_server(env, pages)
        page = await context.new_page()
        await page.goto(await pages.show(env, CHANNEL))
        await expect(page.get_by_text("Viewport updated").first).to_be_visible()
        await page.get_by_role("textbox", name="Message", exact=True).fill("/match")
        await page.get_by_role("option", name="/match").click()
        send = page.get_by_role("button", name="Send", exact=True)
        for option in ("rounds", "minutes"):
            await page.get_by_role("button", name=re.compile(r"\+\d+ (options|more)")).click()
            await expect(send).to_be_in_viewport(ratio=1)
            await page.get_by_role("option", name=option).click()
            await page.keyboard.type("2")
            assert await page.locator(":focus").evaluate(
                "(field) => field.value === '2' && field.scrollWidth <= field.clientWidth"
            )
        await send.click()
        await expect(page.get_by_role("log")).to_contain_text("2 rounds · 2 minutes a round")
