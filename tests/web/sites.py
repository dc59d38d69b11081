"""The page's real server on a real database, and browsers without a screen to visit it."""

import asyncio
import random
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count

import aiohttp
import pytest
from aiohttp.test_utils import TestServer, unused_port

from bot.metrics import Metrics
from bot.model.players import Person
from bot.model.web import Membership
from bot.services.accounts import web_links, web_sessions
from bot.services.clock import Clock
from bot.services.context import Actor, Place
from bot.services.hints.solver_queue import SolverQueue
from bot.services.runner import Services
from bot.web.app import build_app
from bot.web.cookies import COOKIE, PLACE_HEADER
from bot.web.open_pages import OPEN_PAGES
from bot.web.outlets import Outlet
from bot.web.site import SIGNER, Site
from wordlists.word_list import shipped_words

SERVER, CHANNEL = 900, 901
HOME = Place(CHANNEL, SERVER)


class FakeDiscord:
    """Everyone is a member who can see every channel, until a test says otherwise."""

    def __init__(self):
        self.left, self.cannot_view, self.muted = set(), set(), set()
        self.asked, self.posted = [], []

    async def membership(self, server_id, channel_id, player_id):
        self.asked.append(player_id)
        if player_id in self.left:
            return None
        can_view, can_post = player_id not in self.cannot_view, player_id not in self.muted
        return Membership(f"Server {server_id}", can_view, can_post)

    async def post_summary(self, actor, board):
        self.posted.append((actor, board))


class Browser:
    """One tab. `get`, `post` and `delete` return the JSON, and insist on `status`."""

    def __init__(self, site, http):
        self.site, self.http = site, http
        self.actor = None
        self.headers = {"Origin": site.url}

    @property
    def id(self):
        return self.actor.id

    def new_tab(self):
        return Browser(self.site, self.http)

    async def request(self, method, path, *, headers=None, **options):
        """Return the response, with its body already read."""
        sent = {key: value for key, value in (self.headers | (headers or {})).items() if value}
        response = await self.http.request(method, self.site.url + path, headers=sent, **options)
        await response.read()
        if PLACE_HEADER in response.headers:
            self.headers[PLACE_HEADER] = response.headers[PLACE_HEADER]
        return response

    async def get(self, path, *, status=200):
        return await self._json(await self.request("GET", path), status)

    async def post(self, path, body=None, *, status=200):
        return await self._json(await self.request("POST", path, json=body or {}), status)

    async def delete(self, path, *, status=200):
        return await self._json(await self.request("DELETE", path), status)

    async def follow(self, link, *, replace=False, status=200):
        body = {"link": link.partition("#link=")[2], "replace": replace}
        return await self.post("/api/session", body, status=status)

    async def live(self, game_id=None):
        """Open the WebSocket, and watch a game if one is given."""
        socket = await self.http.ws_connect(
            self.site.url + "/api/live",
            params={"place": self.headers.get(PLACE_HEADER, "")},
            origin=self.headers["Origin"],
        )
        if game_id is not None:
            await socket.send_json({"watch": game_id})
        return socket

    async def _json(self, response, status):
        assert response.status == status, await response.text()
        return await response.json()


async def next_frame(socket, kind, wanted=lambda frame: True, *, seen=None):
    """Return the next frame of this type that `wanted` accepts. Each frame is added to `seen`."""
    async with asyncio.timeout(20):
        while True:
            frame = await socket.receive_json()
            if seen is not None:
                seen.append(frame)
            if frame["type"] == kind and wanted(frame):
                return frame


@contextmanager
def stalled_pages(site):
    """Within this block, the pages that are already open take no data, as on a bad connection."""
    stalled = {page.socket for each in site.app[OPEN_PAGES].followers.values() for page in each}
    resumed, usual = asyncio.Event(), Outlet.send

    async def send(outlet, frame):
        if outlet.socket in stalled:
            await resumed.wait()
        await usual(outlet, frame)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Outlet, "is_clear", property(lambda outlet: outlet.socket not in stalled))
        patch.setattr(Outlet, "send", send)
        yield
    resumed.set()


class RunningSite:
    def __init__(self, site, app, stack):
        self.site, self.app, self._stack = site, app, stack
        self.services, self.discord, self.url = site.services, site.discord, site.public_url
        self._ids = count(1001)

    def browser(self):
        """Return a browser in which nobody is signed in."""
        http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
        self._stack.push_async_callback(http.close)
        return Browser(self, http)

    async def new_actor(self, name, place=HOME):
        """Return a Discord player who has used the bot in this place."""
        actor = Actor(Person(next(self._ids), name, name), place, 0)
        await self.write(actor, lambda tx, actor: None)
        return actor

    async def write(self, actor, use_case, *arguments, **options):
        """Run a use case as the chat would."""
        actor = actor._replace(request_id=random.getrandbits(62))
        return await self.services.write_as(actor, use_case, *arguments, **options)

    def link(self, actor, game_id=None):
        secret = web_links.make_link(self.app[SIGNER], actor, game_id, self.services.now())
        return f"{self.url}/#link={secret}"

    async def player(self, name, place=HOME):
        """Return a browser in which a new Discord player is signed in."""
        browser = self.browser()
        browser.actor = await self.new_actor(name, place)
        await browser.follow(self.link(browser.actor))
        return browser

    async def guest(self, name):
        """Return a browser in which a new guest is signed in."""
        browser = self.browser()
        browser.actor = Actor(Person(-next(self._ids), name, name), Place(), 0)
        session = await self.services.write(web_sessions.start, browser.actor.person)
        browser.http.cookie_jar.update_cookies({COOKIE: self.app[SIGNER].sign("session", *session)})
        return browser


@asynccontextmanager
async def serving(services, solver, *, port=None, **options):
    port = port or unused_port()
    options = {"public_url": f"http://127.0.0.1:{port}", "discord": FakeDiscord()} | options
    site = Site(services, solver, Metrics(), **options)
    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(TestServer(build_app(site), port=port))
        running = RunningSite(site, server.app, stack)
        running.url = f"http://127.0.0.1:{port}"
        yield running


@asynccontextmanager
async def open_site(store, **options):
    """The site also has `draw(*words)` to fix the next secrets, and `wait(**delta)`."""
    drawn, now, chance = [], [datetime(2026, 3, 4, 12, tzinfo=UTC)], random.Random(0)
    async with store.open() as database:
        services = Services(
            database,
            shipped_words,
            Clock(lambda: now[-1]),
            lambda pool: drawn.pop(0) if drawn else chance.choice(pool),
        )
        with closing(SolverQueue(services)) as solver:
            async with serving(services, solver, **options) as site:
                site.store = store
                site.draw = lambda *words: drawn.__setitem__(slice(None), words)
                site.wait = lambda **delta: now.append(now[-1] + timedelta(**delta))
                yield site
