"""The page is served by one process, while its player's server is on the other's shard."""

from types import SimpleNamespace

import aiohttp
import pytest

from tests.postgres.processes.deployment import MISSES, posts_to
from tests.process.probes import free_port, game_of
from tests.web.matches import Viewer
from tests.web.sites import Browser, next_frame


@pytest.fixture
async def page(bot, far, ann):
    """Ann's page on the first process. No sweep runs, so only an event can update a view."""
    bot.use_entry_point("without_upkeep")
    ports = [free_port() for _ in bot.pair]
    url = f"http://127.0.0.1:{ports[0]}"
    for process, port in zip(bot.pair, ports, strict=True):
        process.env |= {"WORDCODE_WEB_URL": url, "WORDCODE_WEB_PORT": port}
    await bot.start()
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:
        browser = Browser(SimpleNamespace(url=url), http)
        await browser.follow((await ann.slash(far, "web")).message.buttons["Open board"]["url"])
        yield browser


async def test_the_page_and_the_chat_follow_each_other(bot, page, far, ann, bob):
    board = await bob.slash(far, "play", length=5)
    socket = await page.live(game_of(board))
    await next_frame(socket, "board")
    await bob.slash(far, "guess", word=MISSES[0])
    assert (await next_frame(socket, "board"))["board"]["rows"][0]["author"] == "Bob"

    await page.post(f"/api/games/{game_of(board)}/guess", {"word": bot.secret_of(board)})
    await far.message("Ann got it in 2!")
    assert [call.pid for call in posts_to(far, "Ann got it")] == [bot.second.pid]

    far.guild.permit(bob, manage_guild=True)
    await bob.slash(far, "server settings", recap_channel=far)
    daily = await ann.slash(far, "daily")
    await page.post(f"/api/games/{game_of(daily)}/guess", {"word": bot.secret_of(daily)})
    assert "**1/6** Ann" in (await far.message("Finished so far")).text

    await ann.press(await ann.slash(far, "privacy delete"), "Delete")
    assert await next_frame(socket, "signed-out")


async def test_a_match_is_played_across_both_processes(bot, page, far, bob):
    card = (await bob.slash(far, "match", rounds=1)).message
    (match,) = (await page.get("/api/games"))["matches"]
    await page.post(f"/api/matches/{match['id']}/join")
    anns = await Viewer.of(page, match["id"])
    await bot.discord.until(lambda: "Bob, Ann" in card.text, "Ann on the card")
    await bob.press(card, "Start")
    await anns.until_phase("round")
    secret = bot.secret_of(await bob.press(card, "My board"))

    await bob.slash(far, "guess", word=secret)
    await anns.until(lambda each: each.board and each.marks_of("Bob") == ["GGGGG"])
    assert anns.players["Bob"]["game"]["guesses"] is None and not anns.match["round"]["answers"]
    for word in (MISSES[0], secret):
        await page.post(f"/api/games/{anns.board['id']}/guess", {"word": word})
    await anns.until_phase("podium")
    assert anns.match["round"]["answers"][0]["spoken"] == secret.upper()
    assert "**Bob** won" in (await far.message("The match is over")).text
    assert [call.pid for call in posts_to(far, "The match is over")] == [bot.second.pid]
