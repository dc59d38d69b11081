"""Keeping each assignment's card in step with the database."""

from contextlib import suppress
from functools import partial

import discord

from bot.chat.delivery.card_sender import CardSender
from bot.chat.delivery.failures import UNKNOWN_CHANNEL, Undeliverable
from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch.locales import Locales
from bot.chat.lists import homework as screens
from bot.locales.translation import using_locale
from bot.model.homework import Assignment
from bot.services.errors import NoGame
from bot.services.homework import assigning
from bot.services.homework.assigning import Card
from bot.services.runner import Services


class HomeworkPublisher:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        sender: Sender,
        outbox: Outbox,
        locales: Locales,
    ) -> None:
        self._services = services
        self._outbox = outbox
        self._locales = locales
        self._cards = CardSender("homework", client, services, sender)

    async def refresh(self, assignment_id: int) -> None:
        # An assignment that was purged meanwhile needs no card.
        with suppress(NoGame):
            assignment = await self._services.read(assigning.load, assignment_id)
            work = partial(self._update, assignment_id)
            self._outbox.update(_purpose(assignment), assignment_id, work)

    async def catch_up(self) -> None:
        for assignment in await self._services.read(assigning.stale_cards):
            if self._services.coordinator.is_responsible_for(assignment.server_id):
                work = partial(self._update, assignment.id)
                self._outbox.sweep(_purpose(assignment), assignment.id, work)

    async def _update(self, assignment_id: int) -> None:
        with suppress(NoGame):
            async with self._cards.turn(assignment_id):
                card = await self._services.read(assigning.card, assignment_id)
                if card.assignment.shown < card.assignment.revision:
                    await self._show(card)

    async def _show(self, card: Card) -> None:
        try:
            card_id = await self._edit_or_post(card)
        except Undeliverable as failure:
            if failure.code != UNKNOWN_CHANNEL:
                raise
            card_id = None
        await self._services.write(assigning.mark_shown, card.assignment, card_id)

    async def _edit_or_post(self, card: Card) -> int | None:
        """Return the id of a new message. A deleted card comes back while its homework is open."""
        assignment = card.assignment
        channel_id, card_id = assignment.channel_id, assignment.card_id
        with using_locale(await self._locales.of_server(assignment.server_id)):
            reply = screens.card(card)
        return await self._cards.edit_or_post(
            assignment.id, channel_id, card_id, reply, may_post=card.is_open and card.may_post
        )


def _purpose(assignment: Assignment) -> Purpose:
    return Purpose("Updating a homework card", Priority.CARD, assignment.server_id)
