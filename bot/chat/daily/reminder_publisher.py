"""Sending the reminders that are due, with whatever requests the games leave spare."""

import asyncio
from collections.abc import AsyncIterator

import discord

from bot.chat.daily import reminders as screens
from bot.chat.delivery.direct_messages import CLOSED_DMS, OPENING_DMS_TOO_FAST, open_dm
from bot.chat.delivery.failures import Undeliverable, is_passing_failure, log_failure
from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.once import OnceSender
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.permissions import Ability
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch.locales import Locales
from bot.locales.translation import using_locale
from bot.services.daily import reminders
from bot.services.daily.reminders import DueReminder
from bot.services.runner import Services

SENDING_REMINDERS = Purpose("Sending reminders", Priority.REMINDER)
AT_ONCE = 30
"""This many under way keep the gate busy, even if Discord takes over half a second to answer."""


class ReminderPublisher:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        sender: Sender,
        outbox: Outbox,
        locales: Locales,
    ) -> None:
        self._client = client
        self._services = services
        self._sender = sender
        self._outbox = outbox
        self._locales = locales
        self._once = OnceSender(client, services, sender)

    async def send_due(self) -> None:
        self._outbox.update(SENDING_REMINDERS, None, self._send_all)

    async def _send_all(self) -> None:
        """One reminder's failure stops no other. It is raised last, so that the job runs again."""
        slots = asyncio.Semaphore(AT_ONCE)
        passing: Exception | None = None
        lasting: Undeliverable | None = None

        async def send(due: DueReminder) -> None:
            nonlocal passing, lasting
            try:
                await self._send(due)
            except Undeliverable as failure:
                lasting = failure
            except Exception as error:
                if is_passing_failure(error):
                    passing = error
                else:
                    log_failure(SENDING_REMINDERS.name, error)
            finally:
                slots.release()

        async with asyncio.TaskGroup() as sending:
            try:
                async for due in self._due():
                    await slots.acquire()
                    sending.create_task(send(due))
            except Exception as error:
                passing = error
        # A passing failure comes first, because a lasting one would park the job.
        if raised := passing or lasting:
            raise raised

    async def _due(self) -> AsyncIterator[DueReminder]:
        after = None
        while self._services.coordinator.is_leader:
            batch, after = await self._services.write(reminders.next_batch, after)
            for due in batch:
                yield due
            if after is None:
                return

    async def _send(self, due: DueReminder) -> None:
        player_id, channel_id = due.before.player_id, due.dm_channel_id
        try:
            if channel_id is None:
                channel_id = await open_dm(self._client, self._sender, player_id)
                await self._services.write(reminders.remember_dm, player_id, channel_id)
            with using_locale(await self._locales.of_player(player_id)):
                await self._once.send(channel_id, f"reminder {due.day}", screens.reminder(due))
        except Undeliverable as failure:
            cannot_open = channel_id is None and failure.code != OPENING_DMS_TOO_FAST
            if cannot_open or failure.code in CLOSED_DMS:
                await self._services.write(reminders.stop_for_closed_dms, player_id)
                return
            if channel_id is not None:
                failure.retry_in = self._sender.pauses.begin(channel_id, Ability.POST)
            raise
        await self._services.write(reminders.mark_sent, due)
