"""The WebSocket of a big screen, which needs a match's invitation and no sign-in."""

import asyncio
from contextlib import suppress

from aiohttp import WSCloseCode, web

from bot.game.errors import Refusal
from bot.services.matches import loading
from bot.web import limits
from bot.web.errors import error_json, log_failure
from bot.web.live_page import CHECK_EVERY
from bot.web.match_feeds import Subscription
from bot.web.open_pages import OPEN_PAGES
from bot.web.outlets import Outlet
from bot.web.site import SITE


class BigScreen:
    def __init__(self, app: web.Application, outlet: Outlet) -> None:
        self.socket = outlet.socket
        self._app = app
        self._invitation: str | None = None
        self._is_stale = False
        self._woken = outlet.woken
        self._match = Subscription(app[OPEN_PAGES].feeds, outlet)

    def watch(self, invitation: str) -> None:
        self._invitation = invitation
        self._match.follow(None)
        self.reload()

    def reload(self) -> None:
        self._is_stale = True
        self._woken.set()

    async def keep_current(self) -> None:
        try:
            while not self.socket.closed:
                self._woken.clear()
                if self._is_stale:
                    self._is_stale = False
                    await self._load()
                if frame := self._match.next_frame():
                    await self.socket.send_str(frame)
                try:
                    await asyncio.wait_for(self._woken.wait(), CHECK_EVERY)
                except TimeoutError:
                    self._is_stale = True
        except ConnectionError:
            return
        except Exception as error:
            log_failure("Updating a big screen", error)
            await self.socket.close(code=WSCloseCode.TRY_AGAIN_LATER)
        finally:
            self._match.follow(None)

    async def send_error(self, refusal: Refusal) -> None:
        with suppress(ConnectionError):
            await self.socket.send_json({"type": "error", **error_json(self._app[SITE], refusal)})

    async def _load(self) -> None:
        if self._invitation is None:
            await self.socket.close(code=WSCloseCode.POLICY_VIOLATION)
            return
        try:
            async with self._app[limits.LIMITER].guests_turn:
                match = await self._app[SITE].services.read(loading.by_invitation, self._invitation)
        except Refusal as refusal:
            self._match.follow(None)
            await self.send_error(refusal)
        else:
            self._match.follow(match.id)
