"""Knowing where a server wants no public replies, without a query for every reply."""

from cachetools import LRUCache

from bot.game.errors import Refusal
from bot.services import access
from bot.services.context import Place
from bot.services.runner import Services

SERVERS_REMEMBERED = 20_000


class QuietChannels:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._not_quiet: LRUCache[int, bool] = LRUCache(SERVERS_REMEMBERED)
        self._changes = 0

    async def notice_for(self, place: Place) -> Refusal | None:
        """If replies here must be private, return a sentence that points to the game channels."""
        if place.server_id is None or self._not_quiet.get(place.server_id):
            return None
        changes = self._changes
        allowed = await self._services.read(access.public_channels, place.server_id)
        # An answer from before a change of settings must not be remembered.
        if allowed is None and changes == self._changes:
            self._not_quiet[place.server_id] = True
        if allowed is None or place.channel_id in allowed:
            return None
        return access.quiet_refusal(allowed)

    def settings_changed(self, server_id: int) -> None:
        self._changes += 1
        self._not_quiet.pop(server_id, None)
