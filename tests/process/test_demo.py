"""The demo: a running game channel, with links to each player's DM."""

import asyncio
from urllib.parse import quote, urlsplit

import aiohttp
import pytest

from bot import demo
from bot.chat.channels.channel_publisher import SEND_EVERY
from bot.chat.drawing.pictures.tiles import tiles_of
from bot.demo.clock import simulated_sleep
from bot.demo.pages import CHANNEL, serve_pages, tile_pictures
from bot.demo.simulation import keep_time, simulation
from bot.services.channels import rounds
from bot.services.clock import Clock
from bot.services.runner import Services
from bot.storage.backends.sqlite.database import open_database
from tests.harness import text_of
from wordlists.languages import language, language_codes
from wordlists.word_list import shipped_words


@pytest.fixture
async def running(tmp_path, monkeypatch):
    """The demo as it starts, with its clock not yet ticking."""
    monkeypatch.setattr(rounds, "PAUSE", 1)
    secrets = iter(["crane", "moist"])
    async with open_database(tmp_path / "demo.db") as database:
        clock = Clock(sleep=simulated_sleep)
        services = Services(database, shipped_words, clock, lambda pool: next(secrets, pool[0]))
        async with (
            demo.bot_with_page(services, letter_tiles=True) as bot,
            serve_pages(bot, None) as pages,
            simulation(bot) as env,
        ):
            await demo.set_up_server(env, pages)
            yield env, bot, pages, urlsplit(await pages.show(env, CHANNEL))


def browser_at(url, **headers):
    origin = f"http://{url.netloc}"
    headers = {"Origin": origin, "X-Simcord-Capability": url.fragment, **headers}
    return aiohttp.ClientSession(origin, headers=headers)


async def test_rounds_follow_by_themselves_and_a_link_moves_to_a_dm(running):
    env, bot, pages, first_url = running
    channel, (player, *_) = pages.places[CHANNEL]
    await env.advance_time(SEND_EVERY)
    await player.send(channel, "crane")
    assert "got it in 1" in text_of(channel.history()[-1])

    clock = asyncio.create_task(keep_time(env, bot, pages))
    async with asyncio.timeout(30):
        while "10 guesses left" not in text_of(channel.history()[-1]):
            await asyncio.sleep(0.1)
    link = f"{pages.links_url}/{quote(list(pages.places)[1])}"
    async with aiohttp.ClientSession() as web, web.get(link, allow_redirects=False) as moved:
        new_url = urlsplit(moved.headers["Location"])
    assert new_url != first_url and new_url.port == first_url.port
    assert not pages.ended
    clock.cancel()


async def test_an_action_that_arrives_during_a_tick_is_played_after_it(running, monkeypatch):
    env, bot, pages, url = running
    await env.advance_time(SEND_EVERY)
    ticking, advance = asyncio.Event(), env._advance_to

    async def long_tick(*arguments):
        ticking.set()
        await asyncio.sleep(0.3)
        await advance(*arguments)

    async with browser_at(url) as browser:
        page = await (await browser.post("/api/pages", json={})).json()
        monkeypatch.setattr(env, "_advance_to", long_tick)
        clock = asyncio.create_task(keep_time(env, bot, pages))
        await ticking.wait()
        action = {
            "protocol_version": 3,
            "kind": "send_message",
            "content": "crane",
            "sequence": 1,
            "request_id": "first",
            "generation": page["context"]["generation"],
            "bot_generation": page["botGeneration"],
            "published_revision": page["publishedRevision"],
        }
        context = {"X-Simcord-Context": page["context"]["id"]}
        answer = await browser.post("/api/action", json=action, headers=context)
        clock.cancel()
        assert answer.status == 200 and (await answer.json())["settlement"] == "settled"
    assert "got it in 1" in text_of(pages.places[CHANNEL].channel.history()[-1])


async def test_a_request_with_another_sites_name_is_refused(running):
    *_, url = running
    for header in ({"Origin": "http://other.invalid"}, {"Host": f"other.invalid:{url.port}"}):
        async with browser_at(url, **header) as browser:
            assert (await browser.post("/api/pages", json={})).status == 401


async def test_only_pictures_that_are_not_tiles_wait_for_the_simulators_check(running):
    _, bot, pages, url = running
    channel, (player, *_) = pages.places[CHANNEL]
    await player.slash(channel, "variant", rules="double", private=True)
    await pages.refresh()
    tiles = {picture for _, picture in tile_pictures(bot).values()}
    was_checked = {True: set(), False: set()}
    async with browser_at(url) as browser:
        page = await (await browser.post("/api/pages", json={})).json()
        context = {"X-Simcord-Context": page["context"]["id"]}
        for asset in page["assets"]:
            answer = await browser.get(f"/api/assets/{asset}", headers=context)
            if answer.ok:
                was_checked[await answer.read() in tiles].add("X-Media-Kind" in answer.headers)
            no_key = context | {"X-Simcord-Capability": ""}
            assert (await browser.get(f"/api/assets/{asset}", headers=no_key)).status == 401
    assert was_checked == {True: {False}, False: {True}}


async def test_the_page_has_every_languages_tiles_from_the_start(running):
    _, bot, *_ = running
    pictures = {name for name, _ in tile_pictures(bot).values()}
    for code in language_codes():
        assert {f"{name}.png" for name in tiles_of(language(code))} <= pictures
        assert bot.tiles.of(language(code))


async def test_the_page_is_linked_and_plays_the_channels_round(running):
    env, bot, pages, _ = running
    channel, (player, *_) = pages.places[CHANNEL]
    await env.advance_time(SEND_EVERY)
    await player.slash(channel, "web")
    (row,) = env.backend.messages[channel.id][max(env.backend.messages[channel.id])].components
    url, _, link = row["components"][0]["url"].partition("/#link=")
    clock = asyncio.create_task(keep_time(env, bot, pages))
    jar = aiohttp.CookieJar(unsafe=True)
    async with aiohttp.ClientSession(url, headers={"Origin": url}, cookie_jar=jar) as browser:
        session = await (await browser.post("/api/session", json={"link": link})).json()
        assert session["server"]["name"] == "Word Code demo"
        board = (await (await browser.get("/api/games/shared")).json())["board"]
        move = {"word": "crane", "id": "first-guess"}
        played = await browser.post(f"/api/games/{board['id']}/guess", json=move)
        assert played.ok, await played.text()
    async with asyncio.timeout(30):
        while not any("got it in 1" in text_of(each) for each in channel.history()):
            await asyncio.sleep(0.1)
    clock.cancel()
