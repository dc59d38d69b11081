"""What a browser may see and do, tried on every route."""

import re

import pytest
from aiohttp import WSServerHandshakeError

from bot.game.family import FAMILY
from bot.services.accounts import bans
from bot.services.challenges import create
from bot.services.context import Place
from bot.services.play.game_options import GameOptions
from bot.web.static_files import FOLDER
from tests.web.invited import rows
from tests.web.moves import guess, start_daily, start_shared
from tests.web.routes import api_routes
from tests.web.sites import CHANNEL, SERVER, next_frame

HTML = "<img src=x onerror=a()>"


def body_for(route, game_id):
    """Fill in what the route requires, and name the game wherever it takes one."""
    known = {"word": "aahed", "game": game_id, "challenge": game_id, "assignment": game_id}
    return {name: known[name] for name in route.fields if name in known}


async def try_every_route(browser, game_id):
    """Return the status and the text of each answer. Routes that start a game are left out."""
    answers = {}
    for route in api_routes(browser.site):
        if route.method == "GET" or "{" in route.pattern or "game" in route.fields:
            body = body_for(route, game_id) if route.method == "POST" else None
            response = await browser.request(route.method, route.path(game_id), json=body)
            answers[route.method, route.pattern] = response.status, await response.text()
    return answers


def shows(word, text):
    return re.search(rf"\b{word}\b", str(text), re.IGNORECASE) is not None


async def test_no_answer_or_frame_holds_the_secret_or_anothers_letters(site, player):
    site.draw("crane")
    board, bob = await start_daily(site, player.actor), await site.new_actor("Bob")
    socket, bobs = await player.live(board.id), await start_daily(site, bob)
    for word in ("moist", "crane"):
        await guess(site, bob, bobs.id, word)
    frames = []
    await next_frame(socket, "others", lambda each: "GGGGG" in str(each), seen=frames)
    answers = await try_every_route(player, bobs.id)
    answers["own"] = await player.post(f"/api/games/{board.id}/guess", {"word": "react"})
    answers["refused"] = await player.post(
        f"/api/games/{board.id}/guess", {"word": "x"}, status=422
    )
    await next_frame(socket, "board", lambda each: each["board"]["rows"], seen=frames)
    for route in api_routes(site):
        if route.method == "GET":
            answers[route.pattern] = await (
                await player.request("GET", route.path(board.id))
            ).text()
    assert shows("react", frames) and shows("react", answers)
    assert [word for word in ("crane", "moist") if shows(word, [frames, answers])] == []


@pytest.mark.parametrize("rules", [each for each in FAMILY if each != "dodger"])
async def test_no_variant_sends_its_secret_before_the_end(site, player, rules):
    """Dodger picks no word."""
    started = await player.post("/api/games/practice", {"rules": rules})
    frame = await next_frame(await player.live(started["board"]["id"]), "board")
    ((stored,),) = rows(site, "SELECT secret FROM puzzles")
    secrets = re.findall(r"\w{3,}", stored)
    assert secrets
    assert [each for each in secrets if shows(each, [started, frame])] == []


@pytest.mark.site(open_to_guests=True)
@pytest.mark.parametrize("visitor", ["a player", "a guest", "nobody"])
@pytest.mark.parametrize("words", [["moist"], ["moist", "crane"]], ids=["open", "finished"])
async def test_nobody_reads_or_plays_anothers_game(site, visitor, words):
    site.draw("crane")
    bob = await site.new_actor("Bob")
    game_id = (await start_daily(site, bob)).id
    for word in words:
        await guess(site, bob, game_id, word)
    if visitor == "nobody":
        browser = site.browser()
    else:
        browser = await (site.player if visitor == "a player" else site.guest)("Ann")
    await assert_out_of_reach(browser, game_id)


async def assert_out_of_reach(browser, game_id):
    stored = "SELECT * FROM games g JOIN guesses ON game_id = g.id ORDER BY g.id, turn"
    before, answers = rows(browser.site, stored), await try_every_route(browser, game_id)
    of_game = {status for (_, path), (status, _) in answers.items() if "{game}" in path}
    assert of_game and of_game <= {400, 401, 403, 422}
    assert not shows("moist", answers) and not shows("crane", answers)
    assert rows(browser.site, stored) == before


@pytest.mark.parametrize("why", ["another server", "another channel", "hidden", "left", "banned"])
async def test_a_shared_round_needs_a_link_from_its_channel_and_the_right_to_be_there(site, why):
    site.draw("crane")
    bob = await site.new_actor("Bob")
    game_id = (await start_shared(site, bob)).id
    await guess(site, bob, game_id, "moist")
    places = {"another server": Place(801, 800), "another channel": Place(902, SERVER)}
    ann = await site.player("Ann", places.get(why, Place(CHANNEL, SERVER)))
    if why == "hidden":
        site.discord.cannot_view.add(ann.id)
    elif why == "left":
        site.discord.left.add(ann.id)
    elif why == "banned":
        await site.write(bob, bans.ban, ann.id)
    site.wait(hours=1)
    await assert_out_of_reach(ann, game_id)


async def test_a_race_of_another_server_cannot_be_joined_by_its_id(site, player):
    bob = await site.player("Bob", Place(801, 800))
    race = await site.write(player.actor, create.start_race, GameOptions())
    await bob.post("/api/games/join", {"challenge": race.id}, status=422)
    await player.post("/api/games/join", {"challenge": race.id})


async def test_the_page_has_no_managers_powers(site):
    """Discord decides who may run `/server`, so its use cases must have no route at all."""
    managers_only = (
        "accounts.bans",
        "server_settings",
        "moderation",
        "channels.setup",
        "assigning",
    )
    used = {
        getattr(value, "__name__", "")
        for route in site.app.router.routes()
        for value in route.handler.__globals__.values()
    }
    assert "bot.services.play.guessing" in used
    assert [name for name in used if name.endswith(managers_only)] == []


@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://127.0.0.1:1", None])
async def test_another_origin_can_neither_write_nor_read_nor_listen(site, player, origin):
    player.headers |= {"Origin": origin, "Sec-Fetch-Site": "cross-site"}
    for route in api_routes(site):
        response = await player.request(route.method, route.path(), json={})
        assert (await response.json())["kind"] == "WrongOrigin", route
        assert not any(name.startswith("Access-Control") for name in response.headers)
    with pytest.raises(WSServerHandshakeError, match="403"):
        await player.live()


@pytest.mark.site(public_url="https://words.example")
async def test_a_public_page_trusts_no_origin_but_its_own(site):
    browser = site.browser()
    for origin in (site.url, "http://words.example", "https://words.example.net"):
        browser.headers["Origin"] = origin
        await browser.delete("/api/session", status=403)
    browser.headers["Origin"] = "https://words.example"
    await browser.delete("/api/session")


@pytest.mark.parametrize("path", ["/", "/api/session", "/static/api.js", "/nothing"])
async def test_every_answer_forbids_inline_scripts_other_hosts_and_frames(site, path):
    headers = (await site.browser().request("GET", path)).headers
    policy = dict(each.split(maxsplit=1) for each in headers["Content-Security-Policy"].split(";"))
    assert (policy["default-src"], policy["frame-ancestors"]) == ("'self'", "'none'")
    assert set(" ".join(policy.values()).split()) <= {"'self'", "'none'", "data:"}
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize(
    "path", ["/metrics", "/healthz", "/static/..%2Fapp.py", "/static/types.d.ts"]
)
async def test_the_port_serves_nothing_but_the_page(site, path):
    assert (await site.browser().request("GET", path)).status == 404


async def test_a_name_that_holds_html_arrives_as_the_same_text_and_only_in_json(site, player):
    bob = await site.player(HTML)
    response = await bob.request("GET", "/api/session")
    assert response.content_type == "application/json"
    assert (await response.json())["player"]["name"] == HTML
    await start_daily(site, bob.actor)
    socket = await player.live((await start_daily(site, player.actor)).id)
    assert (await next_frame(socket, "others"))["players"][0]["name"] == HTML
    assert HTML not in await (await bob.request("GET", f"/play?rules={HTML}")).text()


def test_no_script_turns_text_into_markup_or_code():
    unsafe = re.compile(
        r"innerHTML|outerHTML|insertAdjacentHTML|setHTML|document\.write|DOMParser|srcdoc"
        r"|createContextualFragment|\beval\(|new Function"
    )
    scripts = list(FOLDER.rglob("*.js"))
    assert scripts
    assert [each.name for each in scripts if unsafe.search(each.read_text("utf-8"))] == []
