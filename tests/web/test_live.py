"""The WebSocket: a page follows its game, and others' grids beside the daily."""

import asyncio
from collections import Counter

import pytest
from aiohttp import WSCloseCode, WSMsgType

from bot.model.events import EventsMissed, SignedOut
from bot.services.accounts import bans, preferences, privacy
from bot.services.challenges import respond
from bot.services.context import Place
from bot.services.matches import players
from bot.services.play import guessing, lookup
from bot.storage.errors import DatabaseUnavailable
from bot.storage.queries import games
from bot.web import live_page, open_pages, rooms
from tests.web.invited import start_race
from tests.web.matches import begin, guess_in_chat, open_lobby
from tests.web.moves import guess, start_daily, start_shared
from tests.web.sites import HOME, next_frame, stalled_pages

ELSEWHERE = Place(801, 800)


async def others(socket, *names):
    """Wait until exactly these players are shown, and return them."""
    frame = await next_frame(
        socket, "others", lambda each: tuple(one["name"] for one in each["players"]) == names
    )
    return frame["players"]


@pytest.fixture
async def daily(site, player):
    """Ann's page is open on the daily, which Bob has begun too."""
    site.draw("crane")
    board = await start_daily(site, player.actor)
    bob = await site.new_actor("Bob")
    bobs = await start_daily(site, bob)
    socket = await player.live(board.id)
    await others(socket, "Bob")
    return socket, bob, bobs.id


async def test_a_page_gets_its_board_at_once_and_after_each_move_made_elsewhere(site, player):
    site.draw("crane")
    board = await start_daily(site, player.actor)
    socket = await player.live(board.id)
    assert (await next_frame(socket, "board"))["board"]["rows"] == []
    await guess(site, player.actor, board.id, "react")
    frame = await next_frame(socket, "board")
    assert [(row["guess"], row["marks"]) for row in frame["board"]["rows"]] == [("react", "YYGYB")]
    assert "crane" not in str(frame).lower()


async def test_a_move_reaches_the_browsers_other_tabs_without_another_read(
    site, player, monkeypatch
):
    board = await start_daily(site, player.actor)
    socket = await player.live(board.id)
    await next_frame(socket, "others")
    monkeypatch.delattr(lookup, "view_board")
    answer = await player.post(f"/api/games/{board.id}/guess", {"word": "aahed"})
    assert (await next_frame(socket, "board"))["board"] == answer["board"]


async def test_a_pages_own_move_does_not_hide_a_change_that_came_with_it(site, player, monkeypatch):
    board = await start_daily(site, player.actor)
    socket = await player.live(board.id)
    await next_frame(socket, "others")
    usual = guessing.guess

    def guess_and_sign_out(tx, actor, *arguments):
        tx.db.execute("DELETE FROM web_sessions")
        tx.record(SignedOut(actor.id))
        return usual(tx, actor, *arguments)

    monkeypatch.setattr(guessing, "guess", guess_and_sign_out)
    await player.post(f"/api/games/{board.id}/guess", {"word": "aahed"})
    assert await next_frame(socket, "signed-out")


async def test_others_grids_fill_with_marks_and_never_letters(site, daily):
    socket, bob, game_id = daily
    await guess(site, bob, game_id, "moist")
    await guess(site, bob, game_id, "crane")
    frame = await next_frame(socket, "others", lambda each: each["players"][0]["done"])
    assert frame["players"] == [{"name": "Bob", "marks": ["BBBBB", "GGGGG"], "done": True}]


async def test_a_player_in_another_server_is_not_shown(site, daily):
    socket, *_ = daily
    await start_daily(site, await site.new_actor("Cat", ELSEWHERE))
    await start_daily(site, await site.new_actor("Dan"))
    assert await others(socket, "Bob", "Dan")


async def test_a_grid_follows_its_players_setting(site, daily):
    socket, bob, _ = daily
    await site.write(bob, preferences.change, preferences.Changes(show_grid=False))
    assert await others(socket) == []
    await site.write(bob, preferences.change, preferences.Changes(show_grid=True))
    assert await others(socket, "Bob")


async def test_a_deleted_players_grid_goes(site, daily):
    socket, bob, _ = daily
    await site.write(bob, privacy.delete, bob.id)
    assert await others(socket) == []


async def test_a_banned_player_neither_shows_nor_sees(site, player, daily):
    socket, bob, _ = daily
    await site.write(player.actor, bans.ban, bob.id)
    assert await others(socket) == []
    await site.write(player.actor, bans.unban, bob.id)
    assert await others(socket, "Bob")
    await site.write(bob, bans.ban, player.id)
    assert await others(socket) == []


async def test_one_read_serves_all_of_a_servers_pages(site, daily, monkeypatch):
    first, bob, game_id = daily
    sockets = [first]
    for name in ("Cat", "Dan", "Eve"):
        page = await site.player(name)
        sockets.append(await page.live((await start_daily(site, page.actor)).id))
        await next_frame(sockets[-1], "others", lambda each: each["players"])
    await others(first, "Bob", "Cat", "Dan", "Eve")
    reads, usual = Counter(), games.marks_of

    def counted(*arguments):
        marks = usual(*arguments)
        reads[marks] += 1
        return marks

    monkeypatch.setattr(games, "marks_of", counted)
    await guess(site, bob, game_id, "moist")
    for socket in sockets:
        await next_frame(socket, "others", lambda each: "BBBBB" in str(each))
    # A read that was already due may also see the guess.
    assert reads[("BBBBB",)] <= 2


async def test_a_stalled_browser_holds_up_no_other_and_then_catches_up(site, daily):
    stalled, bob, game_id = daily
    with stalled_pages(site):
        cat = await site.player("Cat")
        socket = await cat.live((await start_daily(site, cat.actor)).id)
        await others(socket, "Ann", "Bob")
        await guess(site, bob, game_id, "moist")
        await next_frame(socket, "others", lambda each: "BBBBB" in str(each))
    assert await next_frame(stalled, "others", lambda each: "BBBBB" in str(each))


async def test_a_quiet_page_finds_what_no_event_told_it(site, player, monkeypatch):
    monkeypatch.setattr(live_page, "CHECK_EVERY", 0.01)
    monkeypatch.setattr(rooms, "TRUSTED_SECONDS", 0)
    socket = await player.live((await start_daily(site, player.actor)).id)
    await others(socket)
    monkeypatch.setattr(site.services.events, "publish", lambda event: None)
    await start_daily(site, await site.new_actor("Bob"))
    assert await others(socket, "Bob")
    site.wait(days=30)
    assert await next_frame(socket, "signed-out")


async def test_a_daily_that_was_begun_elsewhere_shows_once_it_is_opened_here(site, daily):
    socket, *_ = daily
    cat = await site.new_actor("Cat", ELSEWHERE)
    await start_daily(site, cat)
    await asyncio.sleep(2 * rooms.BATCH_SECONDS)
    await start_daily(site, cat._replace(place=HOME))
    assert await others(socket, "Bob", "Cat")


async def test_a_page_cannot_watch_someone_elses_game(site, player, daily):
    socket, _, bobs_game = daily
    await socket.send_json({"watch": bobs_game})
    assert (await next_frame(socket, "error"))["error"] == "That is someone else's game."


async def test_a_page_cannot_watch_another_channels_round(site, player):
    board = await start_shared(site, await site.new_actor("Bob", ELSEWHERE))
    frame = await (await player.live(board.id)).receive_json()
    assert frame["error"] == "That game belongs to another channel."


async def test_a_ban_takes_a_shared_round_off_an_open_page(site, player):
    bob = await site.new_actor("Bob")
    socket = await player.live((await start_shared(site, bob)).id)
    await next_frame(socket, "board")
    await site.write(bob, bans.ban, player.id)
    assert "You are banned" in (await next_frame(socket, "error"))["error"]


async def test_an_open_page_loses_a_shared_round_within_an_hour_of_leaving(
    site, player, monkeypatch
):
    monkeypatch.setattr(live_page, "CHECK_EVERY", 0.01)
    socket = await player.live((await start_shared(site, player.actor)).id)
    await next_frame(socket, "board")
    site.discord.left.add(player.id)
    site.wait(hours=1)
    assert (await next_frame(socket, "error"))["kind"] == "NotAllowed"


@pytest.mark.parametrize("how", ["signing out", "deletion"])
async def test_an_open_page_is_signed_out_and_closed(site, player, daily, how):
    socket, *_ = daily
    if how == "deletion":
        await site.write(player.actor, privacy.delete, player.id)
    else:
        await player.new_tab().delete("/api/session")
    assert await next_frame(socket, "signed-out")
    assert (await socket.receive()).type is WSMsgType.CLOSE


async def test_signing_one_browser_out_leaves_the_players_others_alone(site, player):
    phone = site.browser()
    await phone.follow(site.link(player.actor))
    socket = await phone.live()
    await player.delete("/api/session")
    await socket.send_json({"watch": (await start_daily(site, player.actor)).id})
    assert (await socket.receive_json())["type"] == "board"


async def test_a_closed_page_leaves_nothing_behind(site, daily):
    socket, *_ = daily
    pages = site.app[open_pages.OPEN_PAGES]
    assert pages.followers
    await socket.close()
    async with asyncio.timeout(20):
        while pages.followers:
            await asyncio.sleep(0.01)


async def test_a_restart_tells_pages_to_come_back(site, daily):
    socket, *_ = daily
    _, frame = await asyncio.gather(site.app.shutdown(), socket.receive())
    assert (frame.type, frame.data) == (WSMsgType.CLOSE, WSCloseCode.SERVICE_RESTART)


async def test_a_page_on_another_game_hears_when_its_round_begins_and_ends(site, player):
    board = (await player.post("/api/games/daily"))["board"]
    bob = await site.new_actor("Bob")
    match = await open_lobby(site, bob, "crane")
    await site.write(player.actor, players.join, match.id)
    socket = await player.live(board["id"])
    await next_frame(socket, "board")
    await begin(site, bob, match.id)
    assert (await next_frame(socket, "waiting"))["waiting"]["title"] == "Bob's match"
    await guess_in_chat(site, player.actor, match.id, "crane")
    assert (await next_frame(socket, "waiting"))["waiting"] is None


async def test_pages_catch_up_when_another_processs_events_were_missed(site, daily, monkeypatch):
    socket, bob, _ = daily
    with monkeypatch.context() as patch:
        patch.setattr(site.services.events, "publish", lambda event: None)
        await site.write(bob, preferences.change, preferences.Changes(show_grid=False))
    site.services.events.publish(EventsMissed())
    assert await others(socket) == []


async def test_a_page_that_cannot_be_read_is_told_to_come_back(site, player, monkeypatch):
    def fail(*_):
        raise DatabaseUnavailable

    board = await start_daily(site, player.actor)
    monkeypatch.setattr(lookup, "view_board", fail)
    frame = await (await player.live(board.id)).receive(timeout=20)
    assert (frame.type, frame.data) == (WSMsgType.CLOSE, WSCloseCode.TRY_AGAIN_LATER)


async def test_grids_are_read_again_after_a_failure(site, daily, monkeypatch):
    socket, bob, game_id = daily
    usual, failures = rooms.Rooms._update, [DatabaseUnavailable()]

    async def fail_once(*given):
        if failures:
            raise failures.pop()
        await usual(*given)

    monkeypatch.setattr(rooms, "RETRY_SECONDS", 0)
    monkeypatch.setattr(rooms.Rooms, "_update", fail_once)
    await guess(site, bob, game_id, "moist")
    assert await next_frame(socket, "others", lambda each: "BBBBB" in str(each))


async def test_a_ping_is_answered(site, player):
    address = f"{site.url}/api/live"
    socket = await player.http.ws_connect(address, origin=site.url, autoping=False)
    await socket.ping(b"there?")
    frame = await socket.receive(timeout=20)
    assert (frame.type, frame.data) == (WSMsgType.PONG, b"there?")


async def test_the_word_of_a_lost_race_appears_when_the_race_closes(site, player):
    race = await start_race(site, player.actor, "rain")
    board = await site.write(player.actor, respond.accept, race.id)
    await player.post(f"/api/games/{board.id}/give-up")
    socket = await player.live(board.id)
    assert "RAIN" not in str(await next_frame(socket, "board"))
    await site.write(player.actor, respond.close_race, race.id)
    assert "RAIN" in str(await next_frame(socket, "board"))
