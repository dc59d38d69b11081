"""Sending the reminders that are due, slowly enough to leave Discord's limit to the games."""

import asyncio

import discord

from bot.chat.daily import reminders as screens
from bot.chat.delivery.failures import log_and_continue
from bot.chat.dispatch.locales import Locales
from bot.locales.translation import using_locale
from bot.services.daily import reminders
from bot.services.daily.reminders import DueReminder
from bot.services.runner import Services

CALLS_A_SECOND = 20
"""Discord allows the whole bot 50. The rest are for boards and cards."""
CLOSED_DMS = (50007, 50278, 50001)
OPENING_DMS_TOO_FAST = 40003


class ReminderSender:
    def __init__(self, client: discord.Client, services: Services, locales: Locales) -> None:
        self._client = client
        self._services = services
        self._locales = locales

    async def send_due(self) -> None:
        """If Discord says that the bot is too fast, the rest wait for the next run."""
        loop = asyncio.get_running_loop()
        while (batch := await self._services.write(reminders.claim_batch)) is not None:
            calls = sum(1 if each.dm_channel_id else 2 for each in batch)
            next_batch_at = loop.time() + calls / CALLS_A_SECOND
            if not all(await asyncio.gather(*map(self._send, batch))):
                return
            await self._services.clock.sleep(next_batch_at - loop.time())

    async def _send(self, due: DueReminder) -> bool:
        """Returns False if Discord asked the bot to slow down."""
        with log_and_continue("Sending a reminder"):
            try:
                channel = self._client.get_partial_messageable(await self._dm_channel_id(due))
                with using_locale(await self._locales.of_player(due.before.player_id)):
                    await channel.send(**screens.reminder(due).to_send())
            except discord.HTTPException as error:
                if error.code == OPENING_DMS_TOO_FAST:
                    await self._services.write(reminders.release, due)
                    return False
                if error.code not in CLOSED_DMS:
                    raise
                await self._services.write(reminders.stop_for_closed_dms, due.before.player_id)
        return True

    async def _dm_channel_id(self, due: DueReminder) -> int:
        if due.dm_channel_id is not None:
            return due.dm_channel_id
        player_id = due.before.player_id
        channel = await self._client.create_dm(discord.Object(player_id))
        await self._services.write(reminders.remember_dm, player_id, channel.id)
        return channel.id
