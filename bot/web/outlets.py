"""One page's WebSocket, as the rooms and feeds that serve many pages see it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import web

Watcher = Callable[[], Awaitable[None]]
"""A room or feed calls its watchers one after another, so none may wait for its browser."""


class Outlet:
    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport | None) -> None:
        self.socket = socket
        self.woken = asyncio.Event()
        """This wakes the page's own task, which may wait for a slow browser."""
        self._transport = transport

    @property
    def is_clear(self) -> bool:
        """Whether every earlier frame has left, so that a small one can go without a wait."""
        return self._transport is not None and not self._transport.get_write_buffer_size()

    async def send(self, frame: str) -> None:
        """A lost connection is left to the socket's reader, which ends the page's task."""
        with suppress(ConnectionError):
            await self.socket.send_str(frame)
