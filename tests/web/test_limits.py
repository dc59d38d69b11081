"""Each limit holds for one visitor and for all, and guests cannot use up a player's share."""

import asyncio
import gzip
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest
from aiohttp import WSCloseCode, WSMsgType, WSServerHandshakeError

from bot.web import bodies, limits
from bot.web.limits import Caller, Limit, Limiter
from tests.web.moves import guess, start_daily
from tests.web.sites import next_frame

RATES = {name: each for name, each in vars(limits).items() if isinstance(each, Limit)}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """No allowance comes back until a test moves this on."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    return clock


def use_up(site, limit, caller, *, leaving=0):
    for _ in range(limit.most_for(caller) - leaving):
        site.app[limits.LIMITER].allows(limit, caller)


async def close_code(socket):
    async with asyncio.timeout(20):
        while (frame := await socket.receive()).type is not WSMsgType.CLOSE:
            assert frame.type is WSMsgType.TEXT
    return frame.data


@pytest.mark.parametrize("name", RATES)
def test_a_rate_holds_for_each_visitor_and_comes_back_evenly(name, clock):
    limit, limiter, ann = RATES[name], Limiter(), Caller("here", 1)
    assert sum(limiter.allows(limit, ann) for _ in range(limit.each + 5)) == limit.each
    assert limiter.allows(limit, Caller("here", 2))
    clock.now += limit.seconds / limit.each
    assert [limiter.allows(limit, ann) for _ in range(2)] == [True, False]


@pytest.mark.parametrize("name", RATES)
def test_a_rate_holds_for_all_guests_and_apart_for_all_players(name):
    limit, limiter = RATES[name], Limiter()
    for sign, most in ((-1, limit.all_guests), (1, limit.all_players)):
        callers = (Caller(str(each), sign * each) for each in range(1, most + 5))
        assert sum(limiter.allows(limit, each) for each in callers) == most


async def test_a_flood_from_the_same_address_shuts_no_player_out(site, player):
    stranger = site.browser()
    use_up(site, limits.REQUESTS, Caller("127.0.0.1", None), leaving=1)
    await stranger.post("/api/session", {"no": "link"}, status=400)
    assert (await stranger.get("/api/session", status=429))["kind"] == "TooFast"
    await stranger.post("/api/session", {"no": "link"}, status=429)
    await stranger.follow("#link=guessed", status=429)
    await player.get("/api/games")
    await stranger.follow(site.link(await site.new_actor("Bob")))


@pytest.mark.parametrize("path", ["home", "daily", "practice", "1/again"])
async def test_new_games_are_limited(site, player, path):
    use_up(site, limits.NEW_GAMES, Caller("", player.id))
    await player.post(f"/api/games/{path}", status=429)


async def test_opening_the_page_again_and_again_asks_discord_only_so_often(site, player):
    for _ in range(limits.MEMBERSHIP_CHECKS.each + 3):
        assert (await player.get("/api/session"))["server"]
    assert len(site.discord.asked) == limits.MEMBERSHIP_CHECKS.each


async def status_of_new_guest(site, forwarded):
    headers = {"X-Forwarded-For": forwarded}
    return (await site.browser().request("POST", "/api/guests", json={}, headers=headers)).status


@pytest.mark.site(open_to_guests=True)
async def test_new_guests_are_limited_by_an_address_that_they_cannot_choose(site):
    use_up(site, limits.NEW_GUESTS, Caller("127.0.0.1", None), leaving=1)
    assert await status_of_new_guest(site, "192.0.2.1") == 200
    assert await status_of_new_guest(site, "192.0.2.2") == 429


@pytest.mark.site(open_to_guests=True, proxies=1)
async def test_behind_a_proxy_the_address_is_the_one_that_it_saw(site):
    for address in ("192.0.2.1", "2001:db8::/64"):
        use_up(site, limits.NEW_GUESTS, Caller(address, None))
    for forwarded in ("192.0.2.1", "192.0.2.9, 192.0.2.1", "::ffff:192.0.2.1", "2001:db8::7"):
        assert await status_of_new_guest(site, forwarded) == 429
    assert await status_of_new_guest(site, "192.0.2.1, 192.0.2.9") == 200


async def test_a_player_does_not_wait_in_the_guests_queue(site, player):
    guest = await site.guest("Gus")
    async with site.app[limits.LIMITER].guests_turn:
        waiting = asyncio.create_task(guest.get("/api/games"))
        board = (await player.post("/api/games/daily"))["board"]
        await player.post(f"/api/games/{board['id']}/guess", {"word": "aahed"})
        assert not waiting.done()
    await waiting


async def test_open_pages_queue_for_the_database_and_a_move_does_not(site, player):
    board = await start_daily(site, player.actor)
    turns = site.app[limits.LIMITER].pages_turn
    async with AsyncExitStack() as other_pages:
        for _ in range(limits.PAGES_AT_DATABASE):
            await other_pages.enter_async_context(turns)
        socket = await player.live(board.id)
        first = asyncio.create_task(next_frame(socket, "board"))
        for word in ("aahed", "aalii", "aargh"):
            await player.post(f"/api/games/{board.id}/guess", {"word": word})
        assert not first.done()
    assert len((await first)["board"]["rows"]) == 3


async def test_a_body_is_limited_even_if_it_is_compressed(player):
    largest = b"{}".ljust(limits.MAX_BODY - 1)
    assert (await player.request("POST", "/api/games/daily", data=largest)).status == 200
    too_large = largest + b"  "
    assert (await player.request("POST", "/api/games/daily", data=too_large)).status == 413
    packed = {"data": gzip.compress(too_large), "headers": {"Content-Encoding": "gzip"}}
    assert (await player.request("POST", "/api/games/daily", **packed)).status == 413


async def test_a_body_that_never_ends_is_given_up_on(site, player, monkeypatch):
    monkeypatch.setattr(bodies, "BODY_SECONDS", 0.01)

    async def endless():
        yield b"{"
        await asyncio.Event().wait()

    assert (await player.request("POST", "/api/games/daily", data=endless())).status == 400


async def test_a_frame_that_is_too_large_closes_its_socket(player):
    socket = await player.live()
    await socket.send_str(" " * (limits.MAX_FRAME + 1))
    assert await close_code(socket) == WSCloseCode.MESSAGE_TOO_BIG


@pytest.mark.parametrize("kind", [WSMsgType.TEXT, WSMsgType.PING, WSMsgType.PONG])
async def test_a_flood_of_frames_closes_its_socket(site, player, kind):
    socket = await player.live()
    use_up(site, limits.REQUESTS, Caller("", player.id))
    for _ in range(2):
        await socket.send_frame(b'{"watch": null}', kind)
    assert await close_code(socket) == WSCloseCode.POLICY_VIOLATION


async def test_answering_the_servers_ping_uses_no_allowance(site, player, clock):
    socket, board = await player.live(), await start_daily(site, player.actor)
    use_up(site, limits.REQUESTS, Caller("", player.id))
    clock.now += limits.REQUESTS.seconds / limits.REQUESTS.each
    await socket.pong()
    await socket.send_json({"watch": board.id})
    assert await next_frame(socket, "board")


async def test_a_visitor_has_only_so_many_sockets_at_once(site, player):
    sockets = [await player.live() for _ in range(limits.SOCKETS_EACH)]
    with pytest.raises(WSServerHandshakeError, match="429"):
        await player.live()
    await sockets[0].close()
    await player.get("/api/session")
    assert not (await player.live()).closed


@pytest.mark.parametrize(
    ("name", "full", "other"),
    [
        ("SOCKETS_OF_AN_ADDRESSES_GUESTS", "guest", "player"),
        ("SOCKETS_OF_ALL_GUESTS", "guest", "player"),
        ("SOCKETS_OF_ALL_PLAYERS", "player", "guest"),
    ],
)
async def test_guests_and_players_have_their_own_sockets(site, monkeypatch, name, full, other):
    monkeypatch.setattr(limits, name, 1)
    first = await (await getattr(site, full)("Ann")).live()
    with pytest.raises(WSServerHandshakeError, match="429"):
        await (await getattr(site, full)("Bob")).live()
    second = await (await getattr(site, other)("Cat")).live()
    assert not first.closed and not second.closed


@pytest.mark.parametrize("path", ["solve", "games/1/hint", "games/1/best-guess", "games/1/review"])
async def test_every_use_of_the_solver_is_limited(site, player, path):
    site.draw("crane")
    board = await start_daily(site, player.actor)
    if path.endswith("review"):
        await guess(site, player.actor, board.id, "crane")
    use_up(site, limits.SOLVER, Caller("", player.id))
    await player.post(f"/api/{path}", status=429)


@pytest.mark.site(open_to_guests=True, proxies=1)
async def test_guests_whose_address_the_proxy_did_not_give_share_one_allowance(site):
    use_up(site, limits.NEW_GUESTS, Caller("via 127.0.0.1", None), leaving=1)
    assert await status_of_new_guest(site, "unknown") == 200
    assert await status_of_new_guest(site, "another") == 429
    assert await status_of_new_guest(site, "") == 429
