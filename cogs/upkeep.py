"""The background work that runs each minute, and the events that change the bot's servers."""

import logging
from functools import partial

import discord

from bot.chat.client import WordCode
from bot.chat.daily.reminder_publisher import ReminderPublisher
from bot.chat.delivery.failures import log_and_continue
from bot.chat.delivery.scheduler import Scheduler, Work
from bot.chat.feature import Feature, listens
from bot.game.days import HOUR, MINUTE
from bot.services import upkeep
from bot.services.accounts import privacy
from bot.services.timekeeper import Timekeeper

OTHERS_FINISHES_CHECKED_EVERY = 3
"""A daily that is finished on another process reaches this one's cards within these seconds."""

log = logging.getLogger(__name__)


class Upkeep(Feature):
    async def cog_load(self) -> None:
        self.scheduler = Scheduler(self.bot.services.clock)
        self.timekeeper = Timekeeper(self.bot.services)

    def _start_jobs(self) -> None:
        """To add a kind of background work, write a method for it and list it here."""
        bot, every, services = self.bot, self.scheduler.every, self.bot.services
        card_interval = MINUTE if bot.shard_ids is None else OTHERS_FINISHES_CHECKED_EVERY
        every(MINUTE, "Updating cards", self._expire_games_and_update_cards)
        every(MINUTE, "Updating match cards", bot.match_cards.catch_up)
        every(MINUTE, "Updating homework cards", bot.homework_cards.catch_up)
        every(MINUTE, "Updating game channels", bot.channel_boards.catch_up)
        every(card_interval, "Updating daily cards", bot.recap_channels.update_cards)
        every(MINUTE, "Posting recaps", bot.recap_channels.post_recaps)
        every(MINUTE, "Ending seasons", bot.recap_channels.end_seasons)
        every(MINUTE, "Changing champion roles", bot.champion_roles.catch_up)
        every(MINUTE, "Purging servers", self._purge_servers)
        every(MINUTE, "Emptying the write-ahead log", services.database.retry_scrub)
        every(MINUTE, "Syncing commands", bot.slash_commands.update)
        every(HOUR, "Uploading letter tiles", bot.tiles.upload_missing)

        reminders = ReminderPublisher(bot, services, bot.sender, bot.outbox, bot.locales)
        self._each_minute_if_leader("Sending reminders", reminders.send_due)
        self._each_minute_if_leader("Deleting old boards", bot.old_boards.delete_leftovers)
        self._each_minute_if_leader("Pruning old rows", partial(services.write, upkeep.sweep))
        self._each_minute_if_leader("Finishing deletions", self._finish_deletions)
        forget_guests = partial(services.write_in_batches, privacy.forget_guests_batch)
        self._each_minute_if_leader("Forgetting idle guests", forget_guests)

    def _each_minute_if_leader(self, name: str, work: Work) -> None:
        """Run a job that belongs to no shard each minute, for as long as this process leads."""

        async def work_if_leader() -> None:
            if self._is_ours(None):
                await work()

        self.scheduler.every(MINUTE, name, work_if_leader)

    def _is_ours(self, server_id: int | None) -> bool:
        """None stands for the work that belongs to no server, which is the leader's."""
        return self.bot.services.coordinator.is_responsible_for(server_id)

    @listens()
    async def on_connect(self) -> None:
        """Guesses can arrive before the bot is ready, so matches get their time back now."""
        await self.timekeeper.start()

    @listens()
    async def on_ready(self) -> None:
        await self.timekeeper.start()
        # This comes first, so that a server that has added the bot again is not purged.
        with log_and_continue("Checking which servers have the bot"):
            await self._reconcile_servers()
        self._start_jobs()

    async def cog_unload(self) -> None:
        await self.scheduler.stop()
        await self.timekeeper.stop()

    @listens()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.bot.services.write(upkeep.server_joined, guild.id)

    @listens()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.services.write(upkeep.server_left, self._application_id, guild.id)

    @property
    def _application_id(self) -> int:
        assert self.bot.application_id is not None
        return self.bot.application_id

    def _server_ids(self) -> list[int]:
        return [guild.id for guild in self.bot.guilds]

    async def _reconcile_servers(self) -> None:
        services, present = self.bot.services, self._server_ids()
        shards = services.coordinator.shards
        if not await services.write(
            upkeep.reconcile_servers, self._application_id, shards, present
        ):
            log.warning(
                "This database seems to belong to another Discord application, so no server "
                "is treated as having removed the bot. Check DISCORD_TOKEN and WORDCODE_DATABASE."
            )

    async def _expire_games_and_update_cards(self) -> None:
        if self._is_ours(None):
            with log_and_continue("Expiring games"):
                await self.bot.services.write_in_batches(upkeep.expire_batch)
        await self.bot.cards.catch_up()

    async def _purge_servers(self) -> None:
        """Purge one server at a time, so that no guess waits for more than one batch."""
        await self.bot.services.write(upkeep.servers_present, self._server_ids())
        for server_id in filter(
            self._is_ours, await self.bot.services.read(upkeep.servers_to_purge)
        ):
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
