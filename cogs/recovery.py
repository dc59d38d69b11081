"""The events from Discord after which something may need to be sent again."""

from datetime import datetime

import discord

from bot.chat.client import WordCode
from bot.chat.feature import Feature, listens
from bot.chat.play.dm_recovery import DmRecovery
from bot.services import upkeep

SHARD_OF_DMS = 0


class Recovery(Feature):
    async def cog_load(self) -> None:
        bot = self.bot
        self.connecting: dict[int, datetime] = {}
        """When each shard that is still being sent its servers began its session."""
        self.dms = DmRecovery(
            bot.services, bot.sender, bot.outbox, bot.drawer, bot.old_boards, bot.locales
        )

    @listens()
    async def on_shard_connect(self, shard_id: int) -> None:
        self.connecting[shard_id] = self.bot.services.clock.now()

    @listens()
    async def on_shard_ready(self, shard_id: int) -> None:
        """A shard has a new session, so Discord will never send the events that it missed."""
        connected_at = self.connecting.pop(shard_id, self.bot.services.clock.now())
        if shard_id == SHARD_OF_DMS:
            self.dms.catch_up(connected_at)
        for guild in self.bot.guilds:
            if guild.shard_id == shard_id and not guild.unavailable:
                self._catch_up(guild)

    @listens()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.shard_id not in self.connecting:
            self._catch_up(guild)

    @listens()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.bot.services.write(upkeep.channel_deleted, channel.guild.id, channel.id)
        # Discord says nothing of the threads that went with it.
        self.bot.recovery.catch_up(channel.guild)

    @listens()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.bot.services.write(upkeep.channel_deleted, event.guild_id, event.thread_id)

    @listens()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if event.guild_id is not None:
            await self.bot.channel_boards.note_deleted(event.channel_id, event.message_id)

    @listens()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            await self.bot.channel_boards.note_deleted(event.channel_id, message_id)

    @listens(
        "on_guild_channel_update", "on_guild_role_update", "on_member_update", "on_thread_update"
    )
    async def on_permissions_change(
        self,
        before: object,
        after: discord.abc.GuildChannel | discord.Role | discord.Member | discord.Thread,
    ) -> None:
        if _may_reveal_a_channel(before, after):
            self.bot.recovery.catch_up(after.guild)
        self._retry_in(after.guild)

    @listens("on_guild_role_delete", "on_thread_join")
    async def on_access_change(self, changed: discord.Role | discord.Thread) -> None:
        self._retry_in(changed.guild)

    def _catch_up(self, guild: discord.Guild) -> None:
        self._retry_in(guild)
        self.bot.recovery.catch_up(guild)

    def _retry_in(self, guild: discord.Guild) -> None:
        self.bot.sender.pauses.end_in({each.id for each in (*guild.channels, *guild.threads)})
        self.bot.outbox.retry_parked(guild.id)
        self.bot.cards.resume_in(guild.id)


def _may_reveal_a_channel(before: object, after: object) -> bool:
    """Discord says nothing of what is posted or deleted in a channel that the bot cannot view."""
    if isinstance(before, discord.abc.GuildChannel) and isinstance(after, discord.abc.GuildChannel):
        me = after.guild.me
        return after.permissions_for(me).view_channel > before.permissions_for(me).view_channel
    if isinstance(before, discord.Role) and isinstance(after, discord.Role):
        return after in after.guild.me.roles and after.permissions != before.permissions
    if isinstance(before, discord.Member) and isinstance(after, discord.Member):
        return after == after.guild.me and after.roles != before.roles
    return False


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Recovery(bot))
