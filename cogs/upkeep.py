"""The background work that runs each minute, and the events that change the bot's servers."""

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
from bot.services.scores import seasons
from bot.ui.champion_roles import apply_change
from bot.ui.failures import log_and_continue
from bot.ui.publishers.reminders import ReminderSender
from bot.ui.scheduler import Scheduler

log = logging.getLogger(__name__)


class Upkeep(Feature):
    async def cog_load(self) -> None:
        self.scheduler = Scheduler()

    def _start_jobs(self) -> None:
        """To add a kind of background work, write a method for it and list it here."""
        every, services = self.scheduler.every, self.bot.services
        every(MINUTE, "Updating cards", self._expire_games_and_update_cards)
        every(MINUTE, "Updating game channels", self.bot.channel_boards.catch_up)
        every(MINUTE, "Updating daily cards", self.bot.recap_channels.update_cards)
        every(MINUTE, "Posting recaps", self._post_recaps)
        every(MINUTE, "Ending seasons", self._end_seasons)
        every(
            MINUTE,
            "Sending reminders",
            ReminderSender(self.bot, services, self.bot.readers).send_due,
        )
        every(MINUTE, "Deleting old boards", self.bot.old_boards.delete_leftovers)
        every(MINUTE, "Pruning old rows", partial(services.write, upkeep.sweep))
        every(MINUTE, "Purging servers", self._purge_servers)
        every(MINUTE, "Finishing deletions", self._finish_deletions)
        every(MINUTE, "Emptying the write-ahead log", services.database.retry_scrub)
        every(HOUR, "Uploading letter tiles", self.bot.tiles.upload_missing)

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
        await self.scheduler.for_each("Posting a recap", due, self.bot.recap_channels.post_recap)

    async def _end_seasons(self) -> None:
        bot, for_each = self.bot, self.scheduler.for_each
        due = await bot.services.read(seasons.due)
        await for_each("Posting a podium", due, bot.recap_channels.post_podiums)
        changes = await bot.services.read(seasons.role_changes)
        await for_each("Changing a role", changes, partial(apply_change, bot, bot.services))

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


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Upkeep(bot))
