"""Finding out which players have left a server.

Without the Members intent, Discord does not say when someone leaves. It does answer a request for
up to 100 members by id, so the bot asks when it shows a leaderboard, a podium or a daily's card.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence

import discord

from bot.chat.delivery.failures import log_and_continue
from bot.services.daily import membership
from bot.services.runner import Services
from bot.tasks import BackgroundTasks

MAX_WAIT = 1.0
"""The seconds that a leaderboard waits for Discord. A later answer is kept for the next one."""
LOOKUPS_A_MINUTE_FOR_A_SERVER = 6
LOOKUPS_A_MINUTE_FOR_A_SHARD = 40
"""Discord disconnects a shard that sends more than 120 requests of any kind in a minute."""


class DepartedMembers:
    """Remembers Discord's latest answers, for when a lookup is slow, fails or is over the limit."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._departed: dict[int, frozenset[int]] = {}
        self._lookups = BackgroundTasks()
        self._counted_since = time.monotonic()
        self._by_server: Counter[int] = Counter()
        self._by_shard: Counter[int] = Counter()

    def known(self, server_id: int | None) -> frozenset[int]:
        return self._departed.get(server_id or 0, frozenset())

    async def look_up(self, server_id: int | None, player_ids: Sequence[int]) -> None:
        """Ask Discord which of these players are in the server, and update what is known."""
        guild = self._client.get_guild(server_id or 0)
        if guild is None or guild.unavailable or not player_ids or not self._take_turn(guild):
            return
        lookup = self._lookups.start(self._ask_discord(guild, player_ids))
        await asyncio.wait([lookup], timeout=MAX_WAIT)

    async def close(self) -> None:
        await self._lookups.close()

    def _take_turn(self, guild: discord.Guild) -> bool:
        if time.monotonic() - self._counted_since >= 60:
            self._counted_since = time.monotonic()
            self._by_server.clear()
            self._by_shard.clear()
        if (
            self._by_server[guild.id] >= LOOKUPS_A_MINUTE_FOR_A_SERVER
            or self._by_shard[guild.shard_id] >= LOOKUPS_A_MINUTE_FOR_A_SHARD
        ):
            return False
        self._by_server[guild.id] += 1
        self._by_shard[guild.shard_id] += 1
        return True

    async def _ask_discord(self, guild: discord.Guild, player_ids: Sequence[int]) -> None:
        with log_and_continue("Looking up members"):
            members = await guild.query_members(
                user_ids=list(player_ids), limit=len(player_ids), cache=False
            )
            present = {member.id for member in members}
            self._departed[guild.id] = self.known(guild.id).union(player_ids) - present
            absent = set(player_ids) - present
            await self._services.write(membership.record_lookup, guild.id, present, absent)
