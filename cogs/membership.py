"""Logging the servers that add or remove the bot, and leaving those that it may not serve."""

import logging

import discord

from bot.chat.client import WordCode
from bot.chat.delivery.gate import Priority, Purpose, for_purpose
from bot.chat.feature import Feature, listens

log = logging.getLogger(__name__)


class Membership(Feature):
    async def cog_load(self) -> None:
        self.kept: set[int] = set()
        """The unlisted servers that the bot was already in when it connected."""

    @listens()
    async def on_shard_connect(self, _shard_id: int) -> None:
        for guild in self.bot.guilds:
            if guild.id not in self.bot.served:
                self.kept.add(guild.id)
                self.bot.served.log_once(guild.id)

    @listens()
    async def on_ready(self) -> None:
        holds = self.bot.services.coordinator.shards.holds
        for server_id in filter(holds, self.bot.served.listed or ()):
            if self.bot.get_guild(server_id) is None:
                log.warning(
                    "WORDCODE_SERVERS names server %d, which the bot is not in. "
                    "Check the id, or invite the bot there.",
                    server_id,
                )

    @listens()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        # A server that comes back from an outage can look like one that has just added the bot.
        if guild.id in self.kept:
            return
        log.info("Server %d added the bot", guild.id)
        if guild.id not in self.bot.served:
            log.warning("Leaving server %d, because it is not in WORDCODE_SERVERS", guild.id)
            with for_purpose(Purpose("Leaving a server", Priority.CARD, guild.id)):
                await self.bot.sender.call(guild.leave)

    @listens()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.kept.discard(guild.id)
        log.info("Server %d removed the bot", guild.id)


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Membership(bot))
