"""What the page asks of Discord: who is in a server, and posting a summary."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.chat.client import WordCode
from bot.chat.delivery.failures import DISCORD_FAILURES, Undeliverable, log_failure
from bot.chat.delivery.gate import Priority, Purpose, for_purpose
from bot.chat.scores.summary import shared_summary
from bot.game.errors import Refusal
from bot.locales.translation import using_locale
from bot.model.web import Membership
from bot.services.context import Actor
from bot.services.errors import Busy
from bot.services.play.boards import Board

LONGEST_WAIT = 8
"""The seconds for which a visitor waits for Discord, including the wait at the gate."""
GONE = (discord.NotFound, discord.Forbidden)
UNREACHABLE = "I can't reach Discord just now. Try again in a moment."


class PageAccess:
    def __init__(self) -> None:
        self.bot: WordCode | None = None
        """The page outlives each attempt to connect, and every attempt has its own client."""

    async def membership(
        self, server_id: int, channel_id: int | None, player_id: int
    ) -> Membership | None:
        async with self.asking(Purpose("Checking a membership", Priority.CARD, server_id)) as bot:
            if (member := await _find_member(bot, server_id, player_id)) is None:
                return None
            may = (
                await _permissions_of(member, channel_id)
                if channel_id
                else discord.Permissions.none()
            )
            return Membership(member.guild.name, may.view_channel, may.send_messages)

    async def post_summary(self, actor: Actor, board: Board) -> None:
        channel_id, server_id = actor.place.channel_id, actor.place.server_id
        if channel_id is None or server_id is None:
            raise Refusal("This page has no channel to post in. Copy the summary instead.")
        purpose = Purpose("Posting a summary", Priority.CARD, server_id, channel_id)
        async with self.asking(purpose) as bot:
            if quiet := await bot.servers.quiet_notice(actor.place):
                raise quiet
            # Otherwise the bot would speak for someone whom a moderator has silenced.
            member = await _find_member(bot, server_id, actor.id)
            if member is None or not (await _permissions_of(member, channel_id)).send_messages:
                raise Refusal("You can't send messages in that channel, so I didn't post it.")
            with using_locale(await bot.locales.of_server(server_id)):
                reply = shared_summary(board, actor.person.nickname)
            # If the wait ends after Discord took the message, a second try posts no second copy.
            nonce = hashlib.sha256(f"summary {board.id} {channel_id}".encode()).hexdigest()[:24]
            try:
                await bot.sender.post(channel_id, reply, nonce)
            except Undeliverable:
                raise Refusal("I can't post in that channel. Copy the summary instead.") from None

    @asynccontextmanager
    async def asking(self, purpose: Purpose) -> AsyncIterator[WordCode]:
        if self.bot is None or not self.bot.is_ready():
            raise Busy(UNREACHABLE)
        try:
            with for_purpose(purpose):
                async with asyncio.timeout(LONGEST_WAIT):
                    yield self.bot
        except DISCORD_FAILURES as error:
            log_failure(purpose.name, error)
            raise Busy(UNREACHABLE) from None


async def _find_member(bot: WordCode, server_id: int, player_id: int) -> discord.Member | None:
    """Without the Members intent no member is cached, so this always asks Discord."""
    if server_id not in bot.served:
        return None
    guild = await find_server(bot, server_id)
    try:
        return await guild.fetch_member(player_id) if guild else None
    except GONE:
        return None


async def find_server(bot: WordCode, server_id: int) -> discord.Guild | None:
    """Return None if the bot is not in the server."""
    try:
        if bot.services.coordinator.shards.holds(server_id):
            guild = bot.get_guild(server_id)
        else:
            guild = await bot.fetch_guild(server_id, with_counts=False)
        if guild is not None and guild.unavailable:
            raise Busy(UNREACHABLE)
        return guild
    except GONE:
        return None


async def _permissions_of(member: discord.Member, channel_id: int) -> discord.Permissions:
    """Return what a member may do in a channel. In a thread, `send_messages` is for that thread."""
    try:
        channel = await find_channel(member.guild, channel_id)
        if not isinstance(channel, discord.Thread):
            return channel.permissions_for(member)
        may = (await find_channel(member.guild, channel.parent_id)).permissions_for(member)
        if may.view_channel and channel.is_private() and not may.manage_threads:
            await channel.fetch_member(member.id)
    except GONE:
        return discord.Permissions.none()
    is_open = may.manage_threads or not channel.locked
    may.send_messages = may.send_messages_in_threads and is_open
    return may


async def find_channel(
    guild: discord.Guild, channel_id: int
) -> discord.abc.GuildChannel | discord.Thread:
    """The cache lacks archived threads, and every channel on another process's shard."""
    return guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
