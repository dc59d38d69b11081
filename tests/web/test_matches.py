"""Matches as the page's server shows them: who may watch, and what they are sent."""

import asyncio
from types import SimpleNamespace

import pytest
from aiohttp import WSCloseCode

from bot.game.family import FAMILY
from bot.services.accounts import bans, privacy
from bot.services.context import Place
from bot.services.matches import hosting, players, views
from bot.services.play.game_options import GameOptions
from bot.storage.errors import DatabaseUnavailable
from bot.web import big_screens, limits, match_feeds
from bot.web.visitors import Visitor
from tests.web.invited import rows
from tests.web.matches import Viewer, begin, guess_in_chat, guest_in, open_lobby, reach_deadline
from tests.web.routes import api_routes
from tests.web.sites import CHANNEL, SERVER, stalled_pages
from tests.web.test_access import shows, try_every_route


@pytest.fixture
async def bob(site):
    return await site.new_actor("Bob")


@pytest.fixture
async def match(site, player, bob):
    """Bob's lobby, which Ann has joined on the page."""
    opened = await open_lobby(site, bob, "crane", "abide", rounds=2, guests=True)
    await player.post(f"/api/matches/{opened.id}/join")
    return opened


async def test_no_answer_or_frame_has_a_letter_of_others_until_the_round_ends(
    site, player, bob, match
):
    sam, watcher = await guest_in(site, match.invitation, "Sam"), await site.player("Wes")
    pages = [await Viewer.of(each, match.id) for each in (player, sam, watcher)]
    pages.append(await Viewer.big_screen(site, match.invitation))
    await begin(site, bob, match.id)
    await guess_in_chat(site, bob, match.id, "moist", "crane")
    own = (await pages[0].until(lambda page: page.board)).board["id"]
    answers = [await player.post(f"/api/games/{own}/give-up")]
    for page in pages:
        await page.until(lambda each: "given" in str(each.players["Ann"]["game"]))
        assert page.marks_of("Bob") == ["BBBBB", "GGGGG"]
    bobs = (await site.services.read(views.state, match.id)).standing_of(bob.id).grid.game_id
    for browser in (player, watcher):
        answers += [await browser.post("/api/matches/view", {"invitation": match.invitation})]
        answers += [await try_every_route(browser, bobs)]
    answers += [await try_every_route(player, own)]
    seen = [answers, [page.frames for page in pages]]
    assert [each for each in ("crane", "moist", bob.id) if shows(each, seen)] == []

    await reach_deadline(site, match.id)
    for page in pages:
        await page.until_phase("break")
        assert page.match["round"]["answers"][0]["spoken"] == "CRANE"
        assert page.match["round"]["answers"][0]["meaning"]
        assert shows("moist", page.players["Bob"]) and not shows("abide", page.frames)


async def test_a_guess_made_while_a_page_first_reads_its_round_is_not_missed(
    site, player, bob, match, monkeypatch
):
    await begin(site, bob, match.id)
    usual, guesses = Visitor.read, ["moist"]

    async def read_and_then_guess(visitor, use_case, *arguments):
        found = await usual(visitor, use_case, *arguments)
        if guesses:
            await guess_in_chat(site, player.actor, match.id, guesses.pop())
        return found

    monkeypatch.setattr(Visitor, "read", read_and_then_guess)
    page = await Viewer.of(player, match.id)
    await page.until(lambda each: each.board and each.board["rows"])
    assert page.board["rows"][0]["guess"] == "moist"


@pytest.mark.parametrize("rules", FAMILY)
async def test_every_variant_shows_its_marks_and_then_its_guesses(site, player, bob, rules):
    match = await open_lobby(site, bob, game=GameOptions(rules), rounds=1)
    await player.post(f"/api/matches/{match.id}/join")
    await begin(site, bob, match.id)
    page = await Viewer.of(player, match.id)
    length, given = page.board["rules"]["length"], page.board["given"]
    words = {"colours": "roygbp"[:length], "bulls": "cwms"}
    word = rows(site, "SELECT secret FROM puzzles")[0][0] if given else words.get(rules, "aahed")
    await guess_in_chat(site, bob, match.id, word)
    await page.until(lambda each: each.marks_of("Bob"))
    assert not shows(word, page.frames)
    await reach_deadline(site, match.id)
    guesses = (await page.until_phase("podium")).players["Bob"]["game"]["guesses"]
    assert [board[0]["guess"] for board in guesses] == [word] * page.board["rules"]["boards"]


@pytest.mark.parametrize("who", ["another server", "another channel", "hidden", "guest", "banned"])
async def test_nobody_outside_can_watch_or_act(site, bob, match, who):
    places = {"another server": Place(801, 800), "another channel": Place(902, SERVER)}
    if who == "guest":
        browser = await site.guest("Eve")
    else:
        browser = await site.player("Eve", places.get(who, Place(CHANNEL, SERVER)))
    if who == "hidden":
        site.discord.cannot_view.add(browser.id)
        await browser.get("/api/session")
    elif who == "banned":
        await site.write(bob, bans.ban, browser.id)
    page = await Viewer.of(browser, match.id)
    assert [frame["type"] for frame in page.frames] == ["error"]
    for route in (each for each in api_routes(site) if "{match}" in each.pattern):
        body = dict.fromkeys(route.fields, "someone")
        assert (await browser.request("POST", route.path(match.id), json=body)).status in (403, 422)
    assert (await browser.get("/api/games"))["matches"] == []
    assert (await Viewer.big_screen(site, match.invitation[::-1])).error


@pytest.mark.parametrize("how", [players.remove, bans.ban])
async def test_a_removed_or_banned_player_is_sent_no_more(site, bob, match, how):
    eve = await site.player("Eve", Place(801, 800))
    await eve.post("/api/matches/join", {"invitation": match.invitation})
    page = await Viewer.of(eve, match.id)
    before = len(page.frames)
    await site.write(bob, how, *([match.id] if how is players.remove else []), eve.id)
    await page.until(lambda each: each.error)
    assert len(page.frames) == before + 1


async def test_only_the_starter_runs_a_match_from_the_page(site, player):
    match_id = (await player.post("/api/matches", {"here": True, "rounds": 1}))["match"]
    path, cat, dan = f"/api/matches/{match_id}", await site.player("Cat"), await site.player("Dan")
    for browser in (cat, dan):
        assert [each["id"] for each in (await browser.get("/api/games"))["matches"]] == [match_id]
        await browser.post(f"{path}/join")
    assert (await cat.post("/api/games/home"))["match"] == match_id
    page = await Viewer.of(player, match_id)
    assert (page.seat["may_run"], page.seat["invite"]) == (True, None)
    removal = {"player": page.players["Dan"]["key"]}
    for action, body in (("remove", removal), ("start", None), ("end", None)):
        await cat.post(f"{path}/{action}", body, status=422)
        await player.post(f"{path}/{action}", body)
    assert list((await page.until_phase("closed")).players) == ["Ann", "Cat"]


async def test_a_muted_player_cannot_make_the_bot_post_a_lobby(site, player, bob, match):
    site.discord.muted.add(player.id)
    await player.get("/api/session")
    await player.post("/api/matches", {"here": True}, status=422)
    await site.write(bob, hosting.end, match.id)
    await player.post(f"/api/matches/{match.id}/rematch", status=422)
    rematch = await site.write(bob, hosting.rematch, match.id, page_is_on=True)
    assert await player.post(f"/api/matches/{match.id}/rematch") == {"match": rematch.match.id}


@pytest.mark.parametrize(
    "status", [403, pytest.param(200, marks=pytest.mark.site(open_to_guests=True))]
)
async def test_a_guest_opens_a_match_only_where_the_page_is_open(site, match, status):
    sam = await guest_in(site, match.invitation, "Sam")
    await sam.post("/api/matches", status=status)


async def test_a_class_of_fifty_joins_from_one_address_in_one_instant(site, bob, monkeypatch):
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: 0.0))
    match = await open_lobby(site, bob, "crane", guests=True, starter_plays=False)
    screen = await Viewer.big_screen(site, match.invitation)

    async def pupil(number):
        browser = await guest_in(site, match.invitation, f"Pupil {number}")
        return browser, await Viewer.of(browser, match.id)

    async def guess(browser, page):
        game = (await page.until(lambda each: each.board)).board["id"]
        await browser.post(f"/api/games/{game}/guess", {"word": "react"})

    pupils = await asyncio.gather(*map(pupil, range(50)))
    await begin(site, bob, match.id)
    await asyncio.gather(*(guess(*each) for each in pupils))
    await screen.until_phase("round")
    await screen.until(lambda page: all(page.marks_of(name) for name in page.players))
    assert len(screen.players) == 50


async def test_a_solved_board_of_several_moves_the_standings_at_once(site, player, bob):
    match = await open_lobby(site, bob, "crane", "abide", game=GameOptions("double"), rounds=1)
    await player.post(f"/api/matches/{match.id}/join")
    await begin(site, bob, match.id)
    page = await Viewer.of(player, match.id)
    await guess_in_chat(site, bob, match.id, "crane")
    await page.until(lambda each: each.marks_of("Bob"))
    assert page.players["Bob"]["points"] == 12


async def test_a_stalled_browser_holds_up_no_other_and_then_catches_up(site, player, bob, match):
    await begin(site, bob, match.id)
    stalled = await Viewer.of(player, match.id)
    with stalled_pages(site):
        page = await Viewer.of(player, match.id)
        for turns, word in enumerate(("react", "moist"), 1):
            await guess_in_chat(site, bob, match.id, word)
            await page.until(lambda each, turns=turns: len(each.marks_of("Bob")) == turns)
    await stalled.until(lambda each: len(each.marks_of("Bob")) == 2)
    assert stalled.players == page.players


async def test_one_encoding_of_a_guess_serves_every_page(site, player, bob, match, monkeypatch):
    await begin(site, bob, match.id)
    pages = [await Viewer.of(player, match.id) for _ in range(4)]
    written, write = [], match_feeds.player_json
    monkeypatch.setattr(match_feeds, "player_json", lambda *it: written.append(1) or write(*it))
    await guess_in_chat(site, bob, match.id, "react")
    for page in pages:
        await page.until(lambda each: each.marks_of("Bob"))
        assert [each["name"] for each in page.frames[-1]["players"]] == ["Bob"]
    assert len(written) == 1


async def test_a_page_that_comes_late_is_told_the_time_as_it_is_then(site, player, bob, match):
    await begin(site, bob, match.id)
    await Viewer.of(player, match.id)
    site.wait(seconds=20)
    frame = (await Viewer.of(player, match.id)).frames[-1]
    assert frame["match"]["deadline"] - frame["now"] == 160


async def test_guests_who_give_one_name_are_told_apart(site, bob, match):
    longest = "Maximiliana Augustin"
    for name in ("Kim", "kim", "Kim", "Bob", longest, longest):
        await guest_in(site, match.invitation, name)
    screen = await Viewer.big_screen(site, match.invitation)
    guests = ["Kim", "kim 2", "Kim 3", "Bob", longest, "Maximiliana August 2"]
    assert list(screen.players) == ["Bob", "Ann", *(f"{name} (guest)" for name in guests)]


async def test_a_guest_who_comes_back_keeps_their_name(site, bob, match):
    kim = await guest_in(site, match.invitation, "Kim")
    await begin(site, bob, match.id)
    for action in ("leave", "join"):
        await kim.post(f"/api/matches/{match.id}/{action}")
    assert "Kim (guest)" in (await Viewer.big_screen(site, match.invitation)).players


async def test_a_guests_mark_is_in_the_language_of_each_reader(site, player):
    match = await open_lobby(site, player.actor, "crane", guests=True)
    kim = await guest_in(site, match.invitation, "Kim")
    kim.http.headers["Accept-Language"] = "de"
    assert (await kim.get("/api/session"))["player"]["name"] == "Kim (Gast)"
    assert "Kim (guest)" in (await Viewer.of(player, match.id)).players
    assert "Kim (Gast)" in (await Viewer.of(kim, match.id)).players


async def test_a_big_screen_that_names_no_match_is_closed(site, monkeypatch):
    monkeypatch.setattr(big_screens, "CHECK_EVERY", 0.01)
    address = f"{site.url}/api/matches/screen"
    socket = await site.browser().http.ws_connect(address, origin=site.url)
    assert (await socket.receive(timeout=20)).data == WSCloseCode.POLICY_VIOLATION


async def test_a_big_screen_finds_what_no_event_told_it(site, match, monkeypatch):
    monkeypatch.setattr(big_screens, "CHECK_EVERY", 0.05)
    monkeypatch.setattr(match_feeds, "TRUSTED_SECONDS", 0)
    screen = await Viewer.big_screen(site, match.invitation)
    monkeypatch.setattr(site.services.events, "publish", lambda event: None)
    await site.write(await site.new_actor("Cat"), players.join, match.id)
    assert "Cat" in (await screen.until(lambda page: len(page.players) == 3)).players


async def test_a_deleted_players_name_leaves_the_big_screen(site, player, match):
    screen = await Viewer.big_screen(site, match.invitation)
    assert "Ann" in screen.players
    if await site.write(player.actor, privacy.delete, player.id):
        await site.services.write_in_batches(privacy.delete_batch, player.id)
    assert "Bob" in (await screen.until(lambda page: "Ann" not in page.players)).players


async def test_a_match_is_read_again_after_a_failure(site, match, monkeypatch):
    usual, failures = match_feeds.Feed._read, [DatabaseUnavailable()]

    async def fail_once(feed):
        if failures:
            raise failures.pop()
        return await usual(feed)

    monkeypatch.setattr(match_feeds, "RETRY_SECONDS", 0)
    monkeypatch.setattr(match_feeds.Feed, "_read", fail_once)
    assert "Bob" in (await Viewer.big_screen(site, match.invitation)).players


async def test_a_rematch_without_guests_is_closed_to_those_who_had_the_link(site, bob):
    match = await open_lobby(site, bob, "crane", rounds=1, guests=True)
    outsider = await site.player("Eve", Place(801, 800))
    await outsider.post("/api/matches/join", {"invitation": match.invitation})
    await begin(site, bob, match.id)
    await reach_deadline(site, match.id)
    await site.write(bob, hosting.rematch, match.id, page_is_on=False)
    refused = await outsider.post(f"/api/matches/{match.id}/rematch", status=422)
    assert refused["error"] == "That match is not open to you here."
