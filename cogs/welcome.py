"""Greeting a server that has just added the bot."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

import discord

from bot.chat.client import WordCode
from bot.chat.delivery.failures import Undeliverable
from bot.chat.delivery.gate import Priority, Purpose, for_purpose
from bot.chat.delivery.permissions import Ability, abilities_for
from bot.chat.dispatch.locales import community_locale
from bot.chat.feature import Feature, listens
from bot.chat.help import welcome as screens
from bot.locales.translation import ENGLISH, using_locale
from bot.services.accounts import server_settings
from bot.services.context import Transaction

STILL_NEW = timedelta(days=1)
"""How long after it was added a bot that was not running then still says hello."""


class Welcome(Feature):
    @listens()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._greet(guild, server_settings.claim_welcome)

    @listens()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Setup prints the invite link before the bot first starts, so it misses that join."""
        since = self.bot.services.clock.now() - STILL_NEW
        for guild in self.bot.guilds:
            joined_at = guild.me and guild.me.joined_at
            if guild.shard_id == shard_id and joined_at and joined_at > since:
                await self._greet(guild, server_settings.claim_late_welcome)

    async def _greet(self, guild: discord.Guild, claim: Callable[[Transaction, int], bool]) -> None:
        if guild.id not in self.bot.served:
            return
        with using_locale(await self.bot.locales.of_server(guild.id)):
            reply = screens.welcome(
                community_locale(guild) or ENGLISH, reads_chat=self.bot.intents.message_content
            )
        wanted = Ability.POST | abilities_for(reply)
        allowed = [each for each in guild.text_channels if self.bot.sender.may(each.id, wanted)]
        if not allowed:
            return
        if await self.bot.services.write(claim, guild.id):
            purpose = Purpose("Posting the welcome", Priority.CARD, guild.id)
            with for_purpose(purpose), suppress(Undeliverable):
                await self.bot.sender.post(max(allowed, key=_suitability).id, reply)


def _suitability(channel: discord.TextChannel) -> tuple[bool, bool, bool]:
    """Prefer the system channel, then one where everyone chats, and then one that everyone sees."""
    everyone = channel.permissions_for(channel.guild.default_role)
    is_system = channel == channel.guild.system_channel
    return is_system and everyone.view_channel, everyone.send_messages, everyone.view_channel


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Welcome(bot))
