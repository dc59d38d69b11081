"""Choosing the locale of a message by who will read it.

A private reply follows the player's Discord. What a channel sees follows the server's language if
that has a translation, and otherwise a Community server's Discord. A DM follows the locale that
was last seen for its player. Everything else is English.
"""

import discord
from cachetools import TTLCache

from bot.chat.delivery.failures import log_and_continue
from bot.chat.dispatch.server_cache import ServerCache
from bot.locales.translation import ENGLISH, match_locale
from bot.services.accounts import locales as stored_locales
from bot.services.runner import Services

REMEMBERED, SECONDS = 20_000, 60
"""Another process may change a setting, so nothing is remembered for long."""
NEWCOMER_SECONDS = 3600
"""The locale of someone who has never played is kept this long, in memory only."""


def is_community(guild: discord.Guild | None) -> bool:
    """Only a Community can choose its locale, so any other server's says nothing of its members."""
    return guild is not None and "COMMUNITY" in guild.features


def community_locale(guild: discord.Guild | None) -> str | None:
    return guild.preferred_locale.value if guild and is_community(guild) else None


class Locales:
    def __init__(self, client: discord.Client, services: Services, servers: ServerCache) -> None:
        self._client = client
        self._services = services
        self._servers = servers
        self._stored: TTLCache[int, str] = TTLCache(REMEMBERED, SECONDS)
        self._fetched: TTLCache[int, str] = TTLCache(REMEMBERED, SECONDS)
        self._newcomers: TTLCache[int, str] = TTLCache(REMEMBERED, NEWCOMER_SECONDS)

    async def of_server(self, server_id: int | None) -> str:
        if server_id is None:
            return ENGLISH
        chosen = match_locale((await self._servers.get(server_id)).language)
        return chosen or match_locale(await self._discord_locale_of(server_id)) or ENGLISH

    async def of_player(self, player_id: int) -> str:
        if (seen := self._newcomers.get(player_id)) is not None:
            await self.remember(player_id, seen)
            return seen
        return (
            match_locale(await self._services.read(stored_locales.of_player, player_id)) or ENGLISH
        )

    async def remember(self, player_id: int, locale: str) -> None:
        """Store a locale for later DMs. Nothing is stored about someone who has never played."""
        with log_and_continue("Storing a locale"):
            stored = await self._services.read(stored_locales.of_player, player_id)
            if stored is None:
                self._newcomers[player_id] = locale
            else:
                self._newcomers.pop(player_id, None)
                if (stored or ENGLISH) != locale:
                    await self._services.write(stored_locales.save, player_id, locale)
                self._stored[player_id] = locale

    def is_remembered(self, player_id: int, locale: str) -> bool:
        return self._stored.get(player_id) == locale

    def forget(self, player_id: int) -> None:
        self._stored.pop(player_id, None)

    async def _discord_locale_of(self, server_id: int) -> str | None:
        """A server on another process's shard is not in this one's cache, so Discord is asked."""
        if self._services.coordinator.shards.holds(server_id):
            return community_locale(self._client.get_guild(server_id))
        if (known := self._fetched.get(server_id)) is not None:
            return known
        with log_and_continue("Asking for a server's locale"):
            guild = await self._client.fetch_guild(server_id, with_counts=False)
            known = self._fetched[server_id] = community_locale(guild) or ENGLISH
        return known
