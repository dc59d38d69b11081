"""The WebSocket. A page says which game it shows, and is sent that game whenever it changes."""

import asyncio
import time
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from bot.web import limits
from bot.web.bodies import Body, Id, Malformed, parse
from bot.web.open_pages import OPEN_PAGES, Page
from bot.web.visitors import visitor_of

PING_EVERY = 30

routes = web.RouteTableDef()


class Watch(Body):
    watch: Id | None


@routes.get("/api/live", allow_head=False)
async def live(request: web.Request) -> web.WebSocketResponse:
    session, caller = (await visitor_of(request)).session, limits.caller_of(request)
    # Compression would take hundreds of kilobytes of memory for each page.
    socket = web.WebSocketResponse(
        heartbeat=PING_EVERY, max_msg_size=limits.MAX_FRAME, compress=False, autoping=False
    )
    page = Page(request.app, socket, session)
    with request.app[OPEN_PAGES].admitting(page, caller), suppress(ConnectionError):
        await socket.prepare(request)
        updating = asyncio.create_task(page.keep_current())
        try:
            await _read_frames(page, request.app[limits.LIMITER], caller)
        finally:
            updating.cancel()
    return socket


async def _read_frames(page: Page, limiter: limits.Limiter, caller: limits.Caller) -> None:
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
                page.watch(parse(frame.data, Watch).watch)
            except Malformed as refusal:
                await page.send_error(refusal)
