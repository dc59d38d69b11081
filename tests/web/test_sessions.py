"""Signing in by a link, staying signed in, and signing out."""

import asyncio

import pytest
from aiohttp import WSServerHandshakeError

from bot.services import upkeep
from bot.services.accounts import privacy, web_links
from bot.services.accounts.web_links import Signer
from bot.services.context import Place
from bot.services.errors import Busy
from bot.web.cookies import COOKIE, PLACE_HEADER
from bot.web.site import SIGNER
from tests.web.invited import rows
from tests.web.moves import start_daily, start_shared
from tests.web.sites import next_frame


def cookie_of(browser):
    return next(each.value for each in browser.http.cookie_jar if each.key == COOKIE)


async def test_a_link_signs_a_player_in_to_its_server(player):
    session = await player.get("/api/session")
    assert session["player"] == {"name": "Ann", "guest": False, "theme": "standard", "zone": None}
    assert session["server"] == {"id": "900", "name": "Server 900", "channel": True}
    assert await player.get("/api/strings") == {}


async def name_in(browser):
    player = (await browser.get("/api/session"))["player"]
    return player and player["name"]


async def test_a_link_signs_in_one_browser_which_may_follow_it_for_good(site):
    link = site.link(await site.new_actor("Ann"))
    first, second = site.browser(), site.browser()
    await first.follow(link)
    assert "Run /web" in (await second.follow(link, status=422))["error"]
    site.wait(days=29)
    assert (await first.follow(link))["player"]["name"] == "Ann"
    assert await name_in(second) is None


async def test_two_browsers_that_follow_a_link_at_once_do_not_both_get_in(site):
    link = site.link(await site.new_actor("Ann"))
    body = {"link": link.partition("#link=")[2]}
    both = (site.browser().request("POST", "/api/session", json=body) for _ in range(2))
    assert sorted(each.status for each in await asyncio.gather(*both)) == [200, 422]


async def test_a_link_lasts_fifteen_minutes(site):
    ann = await site.new_actor("Ann")
    early, late = site.link(ann), site.link(ann)
    site.wait(minutes=14, seconds=59)
    await site.browser().follow(early)
    site.wait(seconds=2)
    assert (await site.browser().follow(late, status=422))["kind"] == "DeadLink"


async def test_a_cookie_lasts_thirty_days_and_an_old_link_does_not_prolong_it(site):
    link, browser = site.link(await site.new_actor("Ann")), site.browser()
    await browser.follow(link)
    site.wait(days=29, hours=23)
    await browser.follow(link)
    site.wait(hours=1)
    await browser.get("/api/games", status=401)


async def test_a_link_cannot_be_altered_or_made_from_anything_else_that_is_signed(site, player):
    bob = await site.new_actor("Bob")
    anns, bobs = (site.link(each).partition("#link=")[2].split(".") for each in (player.actor, bob))
    other_key = web_links.make_link(Signer(b"other"), bob, None, site.services.now())
    for forged in (f"{bobs[0]}.{anns[1]}", bobs[0], other_key, cookie_of(player), "é", ""):
        assert (await site.browser().follow(f"#link={forged}", status=422))["kind"] == "DeadLink"


async def test_changing_who_is_signed_in_needs_consent_and_asking_does_not_use_the_link(
    site, player
):
    link, socket = site.link(await site.new_actor("Bob")), await player.live()
    question = await player.follow(link, status=409)
    assert (question["current"], question["new"], await name_in(player)) == ("Ann", "Bob", "Ann")
    await player.follow(link, replace=True)
    assert await name_in(player) == "Bob"
    assert await next_frame(socket, "signed-out")


@pytest.mark.site(public_url="https://words.example")
async def test_the_cookie_is_hidden_from_scripts_other_sites_and_plain_http(site):
    body = {"link": site.link(await site.new_actor("Ann")).partition("#link=")[2]}
    origin = {"Origin": "https://words.example"}
    response = await site.browser().request("POST", "/api/session", json=body, headers=origin)
    cookie = response.cookies[COOKIE]
    assert (cookie["httponly"], cookie["secure"], cookie["samesite"]) == (True, True, "Lax")
    assert cookie["max-age"] == str(30 * 24 * 3600)


async def test_a_copy_of_the_database_signs_nobody_in(site, player):
    _, secret, *_ = site.app[SIGNER].read("session", cookie_of(player))
    assert rows(site, "SELECT count(*) FROM web_sessions") == [(1,)]
    stored = repr(rows(site, "SELECT * FROM web_sessions"))
    assert secret not in stored and secret.encode().hex() not in stored
    assert await site.services.read(web_links.load_signer, "a token") != site.app[SIGNER]


async def test_a_copied_cookie_is_worthless_after_signing_out(site, player):
    copy = site.browser()
    copy.http.cookie_jar.update_cookies({COOKIE: cookie_of(player)})
    assert await name_in(copy) == "Ann"
    await player.delete("/api/session")
    await copy.get("/api/games", status=401)
    with pytest.raises(WSServerHandshakeError, match="401"):
        await copy.live()


async def test_an_eleventh_browser_signs_out_the_oldest(site, player):
    socket, newer = await player.live(), [site.browser() for _ in range(10)]
    for browser in newer:
        site.wait(seconds=1)
        await browser.follow(site.link(player.actor))
    assert await next_frame(socket, "signed-out")
    assert (await name_in(player), await name_in(newer[0])) == (None, "Ann")


async def test_each_tab_plays_in_the_server_of_its_own_link(site, player):
    other_tab = player.new_tab()
    await other_tab.follow(site.link(player.actor._replace(place=Place(801, 800))))
    assert (await player.get("/api/session"))["server"]["id"] == "900"
    assert (await other_tab.get("/api/session"))["server"]["id"] == "800"


async def test_another_players_place_cannot_be_borrowed(site, player):
    bob = await site.player("Bob", Place(801, 800))
    player.headers[PLACE_HEADER] = bob.headers[PLACE_HEADER]
    assert (await player.get("/api/session"))["server"]["id"] == "900"


async def test_membership_is_checked_when_a_page_opens_and_then_hourly(site, player):
    guess = f"/api/games/{(await start_shared(site, player.actor)).id}/guess"
    site.discord.left.add(player.id)
    site.wait(minutes=59)
    await player.post(guess, {"word": "aahed"})
    site.wait(minutes=1)
    await player.post(guess, {"word": "abaci"}, status=422)
    site.discord.left.clear()
    assert (await player.get("/api/session"))["server"]["id"] == "900"
    await player.post(guess, {"word": "abaci"})
    assert site.discord.asked == [player.id] * 3


async def test_discords_last_answer_stands_through_a_short_outage_only(site, player, monkeypatch):
    async def unreachable(*_):
        raise Busy("Discord cannot be reached.")

    monkeypatch.setattr(site.discord, "membership", unreachable)
    site.wait(hours=2)
    await player.get("/api/games")
    site.wait(minutes=1)
    assert (await player.get("/api/games", status=422))["kind"] == "Busy"


async def test_deletion_removes_the_sessions_and_kills_links_that_were_never_used(site, player):
    unused = site.link(player.actor)
    site.wait(seconds=1)
    await site.write(player.actor, privacy.delete, player.id)
    await player.post("/api/games/daily", status=401)
    assert rows(site, "SELECT * FROM web_sessions") == rows(site, "SELECT * FROM players") == []
    await start_daily(site, player.actor)
    await site.browser().follow(unused, status=422)


async def test_a_long_deletion_closes_open_pages_as_it_begins(site, player, monkeypatch):
    socket = await player.live((await start_daily(site, player.actor)).id)
    await next_frame(socket, "others")
    monkeypatch.setattr("bot.storage.queries.privacy.erase_history_batch", lambda *_: True)
    assert await site.write(player.actor, privacy.delete, player.id)
    assert await next_frame(socket, "signed-out")


async def test_ended_sessions_and_used_links_are_pruned(site, player):
    count = "SELECT (SELECT count(*) FROM web_sessions), (SELECT count(*) FROM used_links)"
    for wait, left in ({"minutes": 14}, (1, 1)), ({"minutes": 1}, (1, 0)), ({"days": 30}, (0, 0)):
        site.wait(**wait)
        await site.services.write(upkeep.sweep)
        assert rows(site, count) == [left]


async def test_a_used_link_signs_in_even_if_discord_cannot_be_asked_yet(site, monkeypatch):
    async def unreachable(*_):
        raise Busy("Discord is down.")

    browser, link = site.browser(), site.link(await site.new_actor("Ann"))
    with monkeypatch.context() as patch:
        patch.setattr(site.discord, "membership", unreachable)
        body = {"link": link.partition("#link=")[2]}
        assert not (await browser.request("POST", "/api/session", json=body)).ok
    assert await name_in(browser) == "Ann"


@pytest.mark.site(discord=None)
async def test_without_discord_a_link_gives_no_access_to_its_server(player):
    session = await player.get("/api/session")
    assert (session["player"]["name"], session["server"]) == ("Ann", None)


async def test_the_pages_own_sentences_come_in_the_browsers_language(site):
    browser = site.browser()
    browser.headers["Accept-Language"] = "de"
    assert (await browser.get("/api/strings"))["Page {page} of {pages}"].startswith("Seite")
