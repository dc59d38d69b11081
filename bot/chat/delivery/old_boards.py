"""Deleting replaced boards and passing notices. Each is remembered until it is gone."""

from contextlib import suppress

import discord

from bot.chat.delivery.failures import log_and_continue
from bot.chat.delivery.permissions import Ability, missing_permissions
from bot.model.events import MessageRetired
from bot.model.messages import BoardMessage, OldBoard
from bot.services.play import board_tracking
from bot.services.runner import Services


class OldBoardDeleter:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services

    async def record(self, game_id: int, posted: BoardMessage) -> OldBoard | None:
        """Record a board's new message, and return whichever of the game's two is older."""
        return await self._services.write(board_tracking.record, game_id, posted)

    async def delete(self, old: OldBoard | MessageRetired | None) -> None:
        if old is not None and self._can_see(old.channel_id):
            await self.delete_visible(old)

    async def delete_visible(self, old: OldBoard | MessageRetired) -> None:
        """Delete a board in a channel that the bot is known to see."""
        channel = self._client.get_partial_messageable(old.channel_id)
        with log_and_continue("Deleting an old board"):
            with suppress(discord.NotFound):
                await channel.get_partial_message(old.message_id).delete()
            await self._services.write(board_tracking.forget, old.message_id)

    async def delete_later(self, channel_id: int, message_id: int, seconds: float) -> None:
        with log_and_continue("Deleting a notice"):
            old = await self._services.write(board_tracking.record_old, channel_id, message_id)
            await self._services.clock.sleep(seconds)
            await self.delete(old)

    async def delete_leftovers(self) -> None:
        """Try again to delete the boards that a failure or a restart left behind."""
        for old in await self._services.write(board_tracking.claim_leftovers):
            await self.delete(old)

    def _can_see(self, channel_id: int) -> bool:
        """DMs and archived threads are not cached, so they are worth a try."""
        return not missing_permissions(self._client.get_channel(channel_id), Ability(0))
