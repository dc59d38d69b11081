"""The settings that every reply in a server depends on, without a query for every reply."""

import math

from cachetools import TLRUCache

from bot.game.errors import Refusal
from bot.services import access
from bot.services.accounts import server_settings
from bot.services.accounts.server_settings import ReplySettings
from bot.services.context import Place
from bot.services.runner import Services

SERVERS_REMEMBERED, SECONDS = 20_000, 60
"""A server on another process's shard can change with no event here, so its entry expires."""


class ServerCache:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._known: TLRUCache[int, ReplySettings] = TLRUCache(SERVERS_REMEMBERED, self._expiry)
        self._changes = 0

    async def get(self, server_id: int) -> ReplySettings:
        if (known := self._known.get(server_id)) is not None:
            return known
        changes = self._changes
        found = await self._services.read(server_settings.for_replies, server_id)
        # An answer from before a change of settings must not be remembered.
        if changes == self._changes:
            self._known[server_id] = found
        return found

    def peek(self, server_id: int | None) -> ReplySettings | None:
        return self._known.get(server_id or 0)

    def _expiry(self, server_id: int, _settings: ReplySettings, now: float) -> float:
        return math.inf if self._services.coordinator.shards.holds(server_id) else now + SECONDS

    def forget(self, server_id: int) -> None:
        self._changes += 1
        self._known.pop(server_id, None)

    async def quiet_notice(self, place: Place) -> Refusal | None:
        """If replies here must be private, return a refusal that points to the game channels."""
        if place.server_id is None:
            return None
        allowed = (await self.get(place.server_id)).public_channels
        if allowed is None or place.channel_id in allowed:
            return None
        return access.quiet_refusal(allowed)
