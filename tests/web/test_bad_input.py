"""Whatever a browser sends, it gets a sentence back, and the server logs no bug."""

import asyncio
import json
import re
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from bot.game.family import FAMILY
from bot.hosting.page import listen, serving_page
from bot.services.clock import ClockIsWrong
from bot.services.play import guessing
from bot.storage.errors import CommitUnconfirmed, DatabaseUnavailable
from bot.web.cookies import COOKIE, PLACE_HEADER
from bot.web.limits import MAX_FRAME, Limiter
from bot.web.server_log import SERVER_LOG
from tests.web.moves import start_daily
from tests.web.routes import api_routes
from tests.web.sites import next_frame

pytestmark = pytest.mark.site(open_to_guests=True)

WORDS = st.sampled_from([*FAMILY, "en", "fr", "crane", "GYBBB", "", "\0", "\ud800", "<b>", "%s{0}"])
TEXT = WORDS | st.text(max_size=12)
NUMBERS = st.sampled_from([-1, 0, 1, 2, 5, 12, 9999, 2**31, 2**53 - 1, 2**63, 10**30])
SCALARS = st.none() | st.booleans() | NUMBERS | st.floats() | TEXT
JSON = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3)
)


def on_one_site(examples):
    """The examples share a site, so a failure would not repeat exactly and is not shrunk."""
    return settings(
        max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )


@pytest.fixture(autouse=True)
def unlimited(monkeypatch):
    monkeypatch.setattr(Limiter, "allows", lambda *_: True)


@pytest.fixture
async def game_id(site, player):
    return (await start_daily(site, player.actor)).id


def routes_of(site):
    """Signing out, or deleting the player, would leave the later examples with little to try."""
    return [each for each in api_routes(site) if each.method != "DELETE"]


def nearly_right(fields):
    """Values of the right type get past the parser, and so reach the use cases."""

    def values(field):
        kinds = {"bool": st.booleans(), "int": NUMBERS, "str": TEXT}
        named = [each for name, each in kinds.items() if name in str(field.annotation)]
        return st.one_of(named) if named else JSON

    required = {name: values(each) for name, each in fields.items() if each.is_required()}
    optional = {name: values(each) for name, each in fields.items() if name not in required}
    return st.fixed_dictionaries(required, optional=optional)


async def assert_answered(response):
    assert response.status < 500, await response.text()
    assert response.ok or (await response.json())["error"].endswith((".", "?", "!", "`"))


@on_one_site(250)
@given(st.data())
async def test_any_values_in_a_body(site, player, game_id, data):
    route = data.draw(st.sampled_from([each for each in routes_of(site) if each.fields]))
    body = data.draw(nearly_right(route.fields))
    await assert_answered(await player.request(route.method, route.path(game_id), json=body))


@on_one_site(100)
@given(st.data(), st.binary(max_size=30) | JSON.map(json.dumps) | st.just("[" * 4000))
async def test_any_bytes_as_a_body(site, player, game_id, data, body):
    route = data.draw(st.sampled_from(routes_of(site)))
    await assert_answered(await player.request(route.method, route.path(game_id), data=body))


@on_one_site(150)
@given(
    st.data(),
    NUMBERS.map(str) | st.text(min_size=1, max_size=5),
    st.dictionaries(
        st.sampled_from(["place", "game", "page", "kind", "period", "language", "rules", "length"]),
        NUMBERS.map(str) | st.text(max_size=5),
    ),
)
async def test_any_id_in_a_path_and_any_query(site, player, data, id_, query):
    route = data.draw(st.sampled_from(routes_of(site)))
    path = route.path(quote(id_, safe=""))
    await assert_answered(await player.request(route.method, path, params=query, json={}))


@on_one_site(60)
@given(
    st.dictionaries(
        st.sampled_from([PLACE_HEADER, "Accept-Language", "X-Forwarded-For", "Cookie", "Origin"]),
        st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]), max_size=20),
    )
)
async def test_any_headers_sign_nobody_in(site, headers):
    headers["Cookie"] = f"{COOKIE}={headers.get('Cookie')}"
    response = await site.browser().request("GET", "/api/games", headers=headers)
    assert response.status in (401, 403)


@on_one_site(60)
@given(
    st.lists(
        st.binary(max_size=20)
        | (JSON | st.fixed_dictionaries({"watch": JSON}))
        .map(json.dumps)
        .filter(lambda each: len(each) < MAX_FRAME),
        max_size=5,
    )
)
async def test_a_socket_still_works_after_any_frames(player, game_id, frames):
    async with await player.live() as socket:
        for frame in frames:
            await (socket.send_bytes if isinstance(frame, bytes) else socket.send_str)(frame)
        await socket.send_json({"watch": game_id})
        assert (await next_frame(socket, "board"))["board"]["id"] == game_id


def fail_guesses(monkeypatch, error):
    def failing(tx, actor, game_id, text):
        raise error(text)

    monkeypatch.setattr(guessing, "guess", failing)


@pytest.mark.logs_errors
async def test_a_bug_is_logged_by_a_reference_and_without_what_was_typed(
    player, game_id, monkeypatch, caplog
):
    fail_guesses(monkeypatch, ValueError)
    answer = await player.post(f"/api/games/{game_id}/guess", {"word": "private"}, status=500)
    (reference,) = re.findall(r"reference ([0-9A-F]{6})\.", answer["error"])
    assert (
        f"page /api/games/{{game}}/guess failed: ValueError [reference {reference}]" in caplog.text
    )
    assert "in failing" in caplog.text
    assert "private" not in caplog.text + str(answer)


async def test_an_outage_says_that_the_move_was_not_saved(player, game_id, monkeypatch):
    fail_guesses(monkeypatch, lambda _: DatabaseUnavailable("disk I/O error"))
    answer = await player.post(f"/api/games/{game_id}/guess", {"word": "aahed"}, status=503)
    assert "was not saved" in answer["error"]


@pytest.mark.parametrize(
    "rest",
    [
        b"private header\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nprivate\r\n",
        b"Content-Encoding: gzip\r\nContent-Length: 7\r\n\r\nprivate",
    ],
)
async def test_broken_http_is_refused_and_leaves_nothing_in_the_log(site, caplog, rest):
    head = b"POST /api/guests HTTP/1.1\r\nHost: a\r\nOrigin: http://a\r\nConnection: close\r\n"
    with listen("127.0.0.1", 0) as listener:
        async with serving_page(site.site, listener):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            writer.write(head + rest)
            assert (await reader.read()).split()[1] == b"400"
            writer.close()
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("outage", "notice"),
    [(ClockIsWrong, "My clock is wrong"), (CommitUnconfirmed, "can't tell whether it counted")],
)
async def test_each_kind_of_outage_has_its_own_notice(site, player, monkeypatch, outage, notice):
    def fail(*_):
        raise outage

    path = f"/api/games/{(await start_daily(site, player.actor)).id}/guess"
    monkeypatch.setattr(guessing, "guess", fail)
    assert notice in (await player.post(path, {"word": "slate"}, status=503))["error"]


async def test_a_file_is_sent_plain_if_asked_and_not_again_if_unchanged(site):
    browser = site.browser()
    plain = await browser.request("GET", "/", headers={"Accept-Encoding": "identity"})
    assert "Content-Encoding" not in plain.headers and "<html" in await plain.text()
    again = await browser.request("GET", "/", headers={"If-None-Match": plain.headers["ETag"]})
    assert again.status == 304


@pytest.mark.logs_errors
def test_a_fault_of_the_server_is_logged_without_the_visitors_address_or_words(caplog):
    address, fault = "192.0.2.1", ValueError("crane")
    SERVER_LOG.error("Error handling request from %s", address, exc_info=fault)
    assert "Serving the page failed: ValueError" in caplog.text
    assert address not in caplog.text and "crane" not in caplog.text
