"""Deleting the boards that newer ones have replaced. Each is remembered until it is gone."""

from contextlib import suppress

import discord

from bot.services.play import board_tracking
from bot.services.runner import Services
from bot.storage.queries.board_messages import BoardMessage, OldBoard
from bot.ui.failures import log_and_continue


class OldBoardDeleter:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._deleted: list[int] = []
        """Messages that the database is told of with the next write, which saves one a guess."""

    async def replace(self, game_id: int, posted: BoardMessage, *, may_delete: bool) -> None:
        """Record a board's new message, and delete whichever of the game's two is older."""
        deleted, self._deleted = self._deleted, []
        old = await self._services.write(board_tracking.record, game_id, posted, deleted)
        if old is not None and may_delete:
            await self._delete(old)

    async def delete_leftovers(self) -> None:
        """Try again to delete the boards that a failure or a restart left behind."""
        deleted, self._deleted = self._deleted, []
        for old in await self._services.write(board_tracking.claim_leftovers, deleted):
            if self._can_see(old.channel_id):
                with log_and_continue("Deleting an old board"):
                    await self._delete(old)

    async def _delete(self, old: OldBoard) -> None:
        channel = self._client.get_partial_messageable(old.channel_id)
        with suppress(discord.NotFound):
            await channel.get_partial_message(old.message_id).delete()
        self._deleted.append(old.message_id)

    def _can_see(self, channel_id: int) -> bool:
        """DMs and archived threads are not cached, so they are worth a try."""
        channel = self._client.get_channel(channel_id)
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return True
        return channel.permissions_for(channel.guild.me).view_channel
