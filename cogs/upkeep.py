"""Background work: expiring games, updating cards, posting recaps and deleting old data."""

import logging
from functools import partial

import discord

from bot.client import WordCode
from bot.feature import Feature
from bot.game.days import HOUR, MINUTE
from bot.services import upkeep
from bot.services.accounts import privacy
from bot.services.daily import recaps
from bot.services.play import endings
from bot.ui.failures import DISCORD_FAILURES, is_permanent_failure, log_and_continue
from bot.ui.permissions import Ability, missing_permissions
from bot.ui.scheduler import Scheduler
from bot.ui.screens import wordle_results as screens

log = logging.getLogger(__name__)


class Upkeep(Feature):
    async def cog_load(self) -> None:
        self.scheduler = Scheduler()

    def _start_jobs(self) -> None:
        """To add a kind of background work, write a method for it and list it here."""
        every, services = self.scheduler.every, self.bot.services
        every(MINUTE, "Updating cards", self._expire_games_and_update_cards)
        every(MINUTE, "Updating game channels", self.bot.channel_boards.catch_up)
        every(MINUTE, "Posting recaps", self._post_recaps)
        every(MINUTE, "Deleting old boards", self.bot.old_boards.delete_leftovers)
        every(MINUTE, "Pruning old rows", partial(services.write, upkeep.sweep))
        every(MINUTE, "Purging servers", self._purge_servers)
        every(MINUTE, "Finishing deletions", self._finish_deletions)
        every(MINUTE, "Emptying the write-ahead log", services.database.retry_scrub)
        every(HOUR, "Uploading letter tiles", self._upload_tiles)

    @Feature.listener()
    async def on_ready(self) -> None:
        # This comes first, so that a server that has added the bot again is not purged.
        with log_and_continue("Checking which servers have the bot"):
            await self._reconcile_servers()
        self._start_jobs()

    async def cog_unload(self) -> None:
        await self.scheduler.stop()

    @Feature.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.bot.services.write(upkeep.server_joined, guild.id)

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.services.write(upkeep.server_left, self._application_id, guild.id)

    @Feature.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.bot.services.write(upkeep.channel_deleted, channel.guild.id, channel.id)

    @property
    def _application_id(self) -> int:
        assert self.bot.application_id is not None
        return self.bot.application_id

    def _server_ids(self) -> list[int]:
        return [guild.id for guild in self.bot.guilds]

    async def _reconcile_servers(self) -> None:
        write = self.bot.services.write
        if not await write(upkeep.reconcile_servers, self._application_id, self._server_ids()):
            log.warning(
                "This database seems to belong to another Discord application, so no server "
                "is treated as having removed the bot. Check DISCORD_TOKEN and WORDCODE_DATABASE."
            )

    async def _expire_games_and_update_cards(self) -> None:
        with log_and_continue("Expiring games"):
            await self.bot.services.write_in_batches(endings.expire_batch)
        stale = await self.bot.services.read(upkeep.stale_cards)
        await self.scheduler.for_each("Updating a card", stale, self.bot.cards.sync_with_par)

    async def _post_recaps(self) -> None:
        due = await self.bot.services.read(recaps.due)
        await self.scheduler.for_each("Posting a recap", due, self._recap)

    async def _purge_servers(self) -> None:
        """Purge one server at a time, so that no guess waits for more than one batch."""
        await self.bot.services.write(upkeep.servers_present, self._server_ids())
        for server_id in await self.bot.services.read(upkeep.servers_to_purge):
            with log_and_continue("Purging a server"):
                await self.bot.services.write_in_batches(upkeep.purge_batch, server_id)

    async def _finish_deletions(self) -> None:
        """Finish the deletions that a restart or a database failure interrupted."""
        services = self.bot.services
        for player_id in await services.read(privacy.pending_deletions):
            with log_and_continue("Deleting a player's data"):
                await services.write_in_batches(privacy.delete_batch, player_id)
                await services.database.scrub()

    async def _upload_tiles(self) -> None:
        """If Discord refuses an upload, boards use squares until a later try succeeds."""
        if self.bot.letter_tiles and not self.bot.tiles.ready:
            await self.bot.tiles.upload_missing(self.bot)

    async def _recap(self, server_id: int) -> None:
        recap = await self.bot.services.write(recaps.claim, server_id)
        needs = Ability.POST | Ability.EMBED
        if recap is None or missing_permissions(self.bot.get_channel(recap.channel_id), needs):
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
