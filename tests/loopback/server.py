"""The server itself: its state, its record of calls, and waiting for that state to change."""

import asyncio
import itertools
import json
import time
from collections import OrderedDict, deque
from dataclasses import dataclass, field
from functools import partial

from aiohttp import web
from discord.utils import DISCORD_EPOCH
from pydantic_core import to_json

from tests.loopback.activities import Activities
from tests.loopback.faults import Faults
from tests.loopback.gateway import Gateway, sender_of
from tests.loopback.limits import Refusal
from tests.loopback.places import GROUP_DM, Channel, Guild
from tests.loopback.players import Player
from tests.loopback.rate_limits import RequestLimit
from tests.loopback.routes import ROUTES

API = "/api/v10"


@dataclass(slots=True)
class Call:
    method: str
    path: str
    query: dict
    pid: int | None = None  # The process that called. Calls with an interaction's token have none.
    player: object = None  # Whose access token it bore, if not the bot's.
    body: object = None
    files: list = field(default_factory=list, repr=False)  # Pairs of name and bytes.
    status: int | None = None  # None while the call is in flight.
    error: dict | None = None
    response_headers: dict = field(default_factory=dict, repr=False)
    at: float = field(default_factory=time.monotonic, repr=False)

    @property
    def route(self):
        return f"{self.method} {self.path}"


class Discord:
    """Serves on a free loopback port inside `async with`.

    `user_installs` and `message_content` are the developer portal's switches. `keep` bounds how
    many calls, messages and interactions are remembered, for long runs. With `limit_messages`, the
    bot may send 5 messages in 5 seconds to each channel. With `limit_requests`, it may make 50
    requests a second in all, apart from those that use an interaction's token.
    """

    token = "loopback-token"
    response_seconds = 3.0  # A first response any later is refused.
    patience = 5.0  # The longest that any wait for the bot may take, in seconds.

    def __init__(
        self,
        *,
        shards=1,
        user_installs=False,
        message_content=False,
        limit_messages=False,
        limit_requests=False,
        keep=None,
    ):
        self.installs = {"0": {}, "1": {}} if user_installs else {"0": {}}
        self.message_content = message_content
        self.verified = False  # A verified application reports Message Content in another flag.
        self.other_tokens = set()  # These are accepted as well as `token`.
        self.other_flags = 0  # The application's flags, apart from Message Content.
        self.application = {}  # Fields that replace the application's usual ones.
        self.date = None  # The Date header of every answer, if it is not to be the true one.
        self.limit_messages = limit_messages
        self.request_limit = RequestLimit() if limit_requests else None
        self.gateway = Gateway(self, shards)
        self.faults = Faults()
        self.activities = Activities(self)
        self.calls = deque(maxlen=keep)
        self.requests = 0  # Interactions and DMs sent to the bot, with repeats.
        self.commands = {}  # By name and type.
        self.emojis = {}  # By name.
        self.guilds = []
        self.channels = {}
        self.users = {}
        self.messages = OrderedDict()
        self.interactions = OrderedDict()
        self.nonces = OrderedDict()
        self._keep = keep
        self._answering = set()
        self._changed = asyncio.Event()
        self._last_snowflake = 0
        self._lasting = itertools.count(300_000_000_000)
        self.bot = self.user("Word Code", bot=True)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/", self.gateway.serve)
        for method, path, handler in ROUTES:
            app.router.add_route(method, API + path, partial(self._serve, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        self.gateway.drop()
        for task in self._answering:  # A call that is being held would outlive the server.
            task.cancel()
        await self._runner.cleanup()

    def user(self, name, *, user_id=None, bot=False):
        player = Player(self, name, user_id or self.lasting_id(), bot=bot)
        self.users[player.id] = player
        return player

    def guild(self, name="Club", *, has_bot=True, shard=None):
        """A server. One without the bot is reached only through a user install."""
        guild = Guild(self, name, has_bot=has_bot)
        assert shard is None or shard in range(self.gateway.shards)
        while shard not in (None, self.gateway.shard_of(guild)):
            guild.id = self.lasting_id()
        self.guilds.append(guild)
        guild.announce("GUILD_CREATE", guild.payload())
        return guild

    def group_dm(self, *players):
        return Channel(self, GROUP_DM, "a group DM", recipients=players)

    @property
    def refused(self):
        """The calls that were answered with an error."""
        return [call for call in self.calls if call.error]

    async def until(self, condition, what="a condition", *, seconds=None):
        """Return `condition()` once it is true. It is tried again after each call and event."""
        try:
            async with asyncio.timeout(seconds or self.patience):
                while not (result := condition()):
                    await self._changed.wait()
        except TimeoutError:
            raise self.gave_up(what) from None
        return result

    def gave_up(self, what):
        return TimeoutError(f"Gave up waiting for {what}. Last refused: {self.refused[-2:]}")

    def notify(self):
        self._changed.set()
        self._changed.clear()

    def remember(self, table, key, value):
        table[key] = value
        if self._keep and len(table) > self._keep:
            table.popitem(last=False)

    def snowflake(self):
        """Return a new id whose timestamp is the current time."""
        now = (time.time_ns() // 1_000_000 - DISCORD_EPOCH) << 22
        self._last_snowflake = max(now, self._last_snowflake + 1)
        return self._last_snowflake

    def lasting_id(self):
        """An id for a person or place: the same in every run, and spread over the shards."""
        return next(self._lasting) << 22

    async def _serve(self, handler, request):
        path = request.path.removeprefix(API)
        call = Call(request.method, path, dict(request.query), sender_of(request))
        try:
            await _read(request, call)
        except ConnectionError:  # The bot was killed half-way through sending.
            return web.Response(status=400)
        self.calls.append(call)
        self._answering.add(task := asyncio.current_task())
        try:
            body = await self._answer(handler, request, call)
            call.status = 204 if body is None else 200
        except Refusal as refusal:
            call.status, call.error, body = refusal.status, refusal.body, refusal.body
        finally:
            self._answering.discard(task)
        self.notify()
        if body is None:
            return web.Response(status=call.status)
        # discord.py parses only this exact content type, and retries a 429 only if it has Via.
        headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
        headers |= call.response_headers | ({"Date": self.date} if self.date else {})
        return web.Response(status=call.status, body=to_json(body), headers=headers)

    async def _answer(self, handler, request, call):
        parts = request.match_info
        accepted = [f"Bot {token}" for token in (self.token, *self.other_tokens)]
        sent = request.headers.get("Authorization", "")
        if call.route == "GET /users/@me" and sent.startswith("Bearer "):
            call.player = self.activities.access_tokens.get(sent.removeprefix("Bearer "))
        needs_the_bot = not ("token" in parts or call.player or call.path == "/oauth2/token")
        if needs_the_bot and sent not in accepted:
            raise Refusal(0, "401: Unauthorized", status=401)
        if self.request_limit and needs_the_bot:
            self.request_limit.spend(call.response_headers)
        fault = self.faults.strike(call.route)
        if fault and fault.refusal:
            if fault.applied:
                handler(self, call, **parts)
            raise fault.refusal.with_traceback(None)
        if fault and fault.applied:
            answer = handler(self, call, **parts)
            self.notify()
            await fault.gate.wait()
            return answer
        if fault:
            self.notify()
            await (fault.gate.wait() if fault.gate else asyncio.sleep(fault.seconds))
        return handler(self, call, **parts)


async def _read(request, call):
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            data = bytes(await part.read())
            if part.name == "payload_json":
                call.body = json.loads(data)
            else:
                call.files.append((part.filename, data))
    elif request.content_type == "application/x-www-form-urlencoded":
        call.body = dict(await request.post())
    elif data := await request.read():
        call.body = json.loads(data)
