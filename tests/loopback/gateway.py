"""The gateway. Each shard has one session, which can be dropped and resumed."""

import asyncio
import json
import time
from collections import deque
from contextlib import contextmanager, suppress

from aiohttp import WSMsgType, web
from discord import Intents
from pydantic_core import to_json  # Under load, json.dumps was this server's largest cost.

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
REQUEST_MEMBERS = 8
BAD_TOKEN, BAD_INTENTS = 4004, 4014


def sender_of(request):
    """The id of the process that sent a request, which the launcher puts in the user agent."""
    _, signed, pid = request.headers.get("User-Agent", "").rpartition(" pid/")
    return int(pid) if signed else None


class Link:
    """One connection. Frames queue up, so that sending needs no `await` and keeps its order."""

    def __init__(self, socket, request):
        self.socket = socket
        self.transport = request.transport
        self.pid = sender_of(request)
        self.outbox = asyncio.Queue()

    def send(self, op, data=None):
        self.outbox.put_nowait(to_json({"op": op, "d": data}))

    async def write(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_frame(await self.outbox.get(), WSMsgType.TEXT)


class Session:
    def __init__(self, session_id, link):
        self.id = session_id
        self.link = link
        self.pid = link.pid
        self.sequence = 0
        self.recent = deque(maxlen=5000)

    def dispatch(self, event, data):
        self.sequence += 1
        frame = to_json({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        if self.link:
            self.link.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, discord, shards):
        self.discord = discord
        self.shards = shards
        self.intents = Intents.none()
        self.identifies = []  # Every IDENTIFY payload.
        self.identified_at = []  # When each of them came, by the monotonic clock.
        self.logins_left = 1000
        self.resumes = 0
        self._sessions = {}
        self._outages = 0
        self._up = asyncio.Event()
        self._up.set()

    @property
    def url(self):
        return self.discord.url.replace("http", "ws", 1) + "/"

    @property
    def connected(self):
        """Whether every shard is on line and has been sent its servers."""
        return sum(bool(session.link) for session in self._sessions.values()) == self.shards

    def shards_of(self, pid):
        """The shards that one process has on line."""
        return {shard for shard, each in self._sessions.items() if each.link and each.pid == pid}

    def dispatch(self, event, data, guild=None):
        """Send an event. As on Discord, it is lost if its shard has no session."""
        if session := self._sessions.get(self.shard_of(guild)):
            session.dispatch(event, data)
        self.discord.notify()

    def drop(self, *, resumable=True, pid=None):
        """Cut every connection, or one process's. A bot that resumes is sent what it missed."""
        for shard, session in list(self._sessions.items()):
            if pid not in (None, session.pid):
                continue
            if session.link:
                session.link.transport.abort()
            session.link = None
            if not resumable:
                del self._sessions[shard]

    @contextmanager
    def outage(self):
        """Cut every connection, and keep new ones waiting until the block ends."""
        self._outages += 1
        self._up.clear()
        self.drop()
        try:
            yield
        finally:
            self._outages -= 1
            if not self._outages:
                self._up.set()

    async def serve(self, request):
        await self._up.wait()
        socket = web.WebSocketResponse(compress=False)
        try:
            await socket.prepare(request)
        except ConnectionError:  # The bot was killed while it waited for an outage to end.
            return web.Response(status=400)
        link = Link(socket, request)
        writer = asyncio.create_task(link.write())
        link.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(link, json.loads(frame.data))
                    self.discord.notify()
        finally:
            writer.cancel()
            for session in self._sessions.values():
                if session.link is link:
                    session.link = None
            self.discord.notify()
        return socket

    async def _receive(self, link, frame):
        op, data = frame["op"], frame.get("d")
        if op == HEARTBEAT:
            link.send(ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self.discord.token:
            await link.socket.close(code=BAD_TOKEN)
        elif op == IDENTIFY:
            await self._identify(link, data)
        elif op == RESUME:
            self._resume(link, data)
        elif op == REQUEST_MEMBERS:
            self._send_members(data)

    def _send_members(self, data):
        """Answer a lookup by id. Every id counts as a member, since nobody here ever leaves."""
        guild = next(each for each in self.discord.guilds if each.id == int(data["guild_id"]))
        users = [
            self.discord.users.get(user_id) or self.discord.user("Member", user_id=user_id)
            for user_id in map(int, data["user_ids"])
        ]
        chunk = {
            "guild_id": str(guild.id),
            "members": [guild.member(user) for user in users],
            "chunk_index": 0,
            "chunk_count": 1,
            "nonce": data["nonce"],
        }
        self.dispatch("GUILD_MEMBERS_CHUNK", chunk, guild)

    async def _identify(self, link, data):
        self.identifies.append(data)
        self.identified_at.append(time.monotonic())
        intents = Intents._from_value(data["intents"])
        unapproved = intents.message_content and not self.discord.message_content
        if unapproved or intents.members or intents.presences:
            await link.socket.close(code=BAD_INTENTS)
            return
        self.intents = intents
        shard, self.shards = data.get("shard", (0, 1))
        session = self._sessions[shard] = Session(f"session-{len(self.identifies)}", link)
        guilds = [g for g in self.discord.guilds if g.has_bot and self.shard_of(g) == shard]
        ready = {
            "v": 10,
            "user": self.discord.bot.payload,
            "application": {"id": str(self.discord.bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, self.shards],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})

    def _resume(self, link, data):
        session = next((s for s in self._sessions.values() if s.id == data["session_id"]), None)
        seen = data["seq"] or 0
        if not session or session.sequence - seen > len(session.recent):
            link.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.link = link
        for sequence, frame in session.recent:
            if sequence > seen:
                link.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})

    def shard_of(self, guild):
        return (guild.id >> 22) % self.shards if guild else 0
