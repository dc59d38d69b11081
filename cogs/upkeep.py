"""Background work: expiring games, updating cards, posting recaps and uploading tiles."""

import discord
from discord.ext import tasks

from bot.client import WordCode
from bot.feature import Feature
from bot.services import upkeep
from bot.services.daily import recaps
from bot.services.play import endings
from bot.ui.failures import DISCORD_FAILURES, is_permanent_failure, log_and_continue
from bot.ui.screens import wordle_results as screens


class Upkeep(Feature):
    @Feature.listener()
    async def on_ready(self) -> None:
        if not self.tick.is_running():
            self.tick.start()
            if self.bot.letter_tiles:
                self.upload_tiles.start()
        await self.bot.services.write(
            upkeep.reconcile_servers, [guild.id for guild in self.bot.guilds]
        )

    async def cog_unload(self) -> None:
        self.tick.cancel()
        self.upload_tiles.cancel()

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.bot.services.write(upkeep.server_joined, guild.id)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.services.write(upkeep.server_left, guild.id)

    @Feature.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.bot.services.write(upkeep.channel_deleted, channel.guild.id, channel.id)

    @tasks.loop(minutes=1)
    async def tick(self) -> None:
        with log_and_continue("Upkeep"):
            while await self.bot.services.write(endings.expire_batch):
                pass
            chores = await self.bot.services.write(upkeep.sweep)
            for challenge_id in chores.stale_cards:
                await self.bot.cards.sync_with_par(challenge_id)
            for server_id in chores.recaps:
                with log_and_continue("Posting a recap"):
                    await self._recap(server_id)

    @tasks.loop(hours=1)
    async def upload_tiles(self) -> None:
        """If Discord refuses an upload, boards use squares and this tries again in an hour."""
        with log_and_continue("Uploading letter tiles"):
            await self.bot.tiles.upload_missing(self.bot)
            self.upload_tiles.cancel()

    async def _recap(self, server_id: int) -> None:
        recap = await self.bot.services.write(recaps.claim, server_id)
        if recap is None:
            return
        channel = self.bot.get_partial_messageable(recap.channel_id)
        try:
            await channel.send(
                **screens.recap(recap).to_send(), nonce=f"{server_id:x}-{recap.number}"
            )
        except DISCORD_FAILURES as error:
            if not is_permanent_failure(error):
                await self.bot.services.write(recaps.release, server_id, recap.number)
            raise


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Upkeep(bot))
