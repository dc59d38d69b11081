"""The WebSockets. A page says which game or match it shows, and is sent each change to it."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from bot.web import limits
from bot.web.api.guests import Invited
from bot.web.big_screens import BigScreen
from bot.web.bodies import Body, Id, Malformed, parse
from bot.web.cookies import SOCKET_PROTOCOL
from bot.web.live_page import Page
from bot.web.open_pages import OPEN_PAGES
from bot.web.outlets import Outlet
from bot.web.visitors import find_visitor, visitor_of

PING_EVERY = 30

routes = web.RouteTableDef()


class Watch(Body):
    watch: Id | None = None
    match: Id | None = None


@routes.get("/api/live", allow_head=False)
async def live(request: web.Request) -> web.WebSocketResponse:
    page = Page(request.app, _new_outlet(request), (await visitor_of(request)).session)

    def watch(frame: bytes | str) -> None:
        wanted = parse(frame, Watch)
        if not wanted.model_fields_set:
            raise Malformed
        page.watch(wanted.watch, wanted.match)

    return await _serve(request, page, watch)


@routes.get("/api/matches/screen", allow_head=False)
async def big_screen(request: web.Request) -> web.WebSocketResponse:
    # A visitor who is signed in may have chosen a language.
    await find_visitor(request)
    screen = BigScreen(request.app, _new_outlet(request))
    return await _serve(request, screen, lambda sent: screen.watch(parse(sent, Invited).invitation))


def _new_outlet(request: web.Request) -> Outlet:
    # Compression would take hundreds of kilobytes of memory for each page.
    socket = web.WebSocketResponse(
        heartbeat=PING_EVERY,
        max_msg_size=limits.MAX_FRAME,
        compress=False,
        autoping=False,
        protocols=[SOCKET_PROTOCOL],
    )
    return Outlet(socket, request.transport)


async def _serve(
    request: web.Request, page: Page | BigScreen, watch: Callable[[bytes | str], None]
) -> web.WebSocketResponse:
    socket, caller = page.socket, limits.caller_of(request)
    with request.app[OPEN_PAGES].admitting(page, caller), suppress(ConnectionError):
        await socket.prepare(request)
        updating = asyncio.create_task(page.keep_current())
        try:
            await _read_frames(page, watch, request.app[limits.LIMITER], caller)
        finally:
            updating.cancel()
    return socket


async def _read_frames(
    page: Page | BigScreen,
    watch: Callable[[bytes | str], None],
    limiter: limits.Limiter,
    caller: limits.Caller,
) -> None:
    next_pong_at = 0.0
    async for frame in page.socket:
        if frame.type is WSMsgType.PONG and time.monotonic() >= next_pong_at:
            # The server asked for this, so it must not use up what the guests share.
            next_pong_at = time.monotonic() + PING_EVERY / 2
        elif not limiter.allows(limits.REQUESTS, caller):
            await page.socket.close(code=WSCloseCode.POLICY_VIOLATION)
        elif frame.type is WSMsgType.PING:
            await page.socket.pong(frame.data)
        elif frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
            try:
                watch(frame.data)
            except Malformed as refusal:
                await page.send_error(refusal)
