"""Keeping each challenge's card in step with the database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.game.errors import Refusal
from bot.services.challenges import cards
from bot.services.challenges.cards import Card
from bot.services.hints.solver_queue import SolverQueue
from bot.services.runner import Services
from bot.storage.queries.challenges import Challenge
from bot.ui.dispatch.request import Request
from bot.ui.failures import DISCORD_FAILURES, is_permanent_failure, log_and_continue
from bot.ui.screens import card as screens
from bot.ui.screens import challenge_prompt as prompt_screens


class CardPublisher:
    """A card that cannot be sent stays marked as out of date, and upkeep tries it again."""

    def __init__(self, client: discord.Client, services: Services, solver: SolverQueue) -> None:
        self._client = client
        self._services = services
        self._solver = solver
        self._busy: set[int] = set()

    async def sync(self, challenge_id: int, request: Request | None = None) -> bool:
        """Post or edit the card, and ping the setter if that is due. True if the card exists.

        If the bot cannot post in the card's channel, it replies to a `request` from there instead.
        """
        if challenge_id in self._busy:
            # Another task is updating this card, and will see the new revision. So many changes at
            # once cost few edits.
            return False
        self._busy.add(challenge_id)
        try:
            with log_and_continue("Updating a card"):
                card = await self._send_until_current(challenge_id, request)
                if card.challenge.ping_due:
                    await self._ping(card, request)
                return card.challenge.card_id is not None
            return False
        finally:
            self._busy.discard(challenge_id)

    async def announce(self, request: Request, challenge: Challenge) -> None:
        """Post a new challenge's card, and repeat its word to the setter."""
        here = request.actor.place.channel_id == challenge.channel_id
        posted = here or await self.sync(challenge.id)
        try:
            await request.edit_or_reply_privately(prompt_screens.confirmation(challenge, posted))
        finally:
            await self.sync(challenge.id, request)

    async def post_as_reply(self, request: Request, challenge_id: int) -> None:
        self._busy.add(challenge_id)
        try:
            await self._reply_with(request, await self._load(challenge_id))
        finally:
            self._busy.discard(challenge_id)

    @asynccontextmanager
    async def refreshing(self, request: Request, challenge_id: int) -> AsyncIterator[None]:
        """Redraw a card that the bot cannot edit by itself, even if the press is refused."""
        try:
            yield
        except Refusal:
            await self.redraw_pressed(request, challenge_id)
            raise
        await self.redraw_pressed(request, challenge_id)

    async def sync_with_par(self, challenge_id: int, request: Request | None = None) -> None:
        """Update the card, and again once par is known. Par is too slow to wait for."""
        await self.sync(challenge_id, request)
        with log_and_continue("Working out par"):
            if await self._solver.find_par(challenge_id):
                await self.sync(challenge_id)

    async def _load(self, challenge_id: int) -> Card:
        return await self._services.read(cards.card, challenge_id)

    async def _send_until_current(self, challenge_id: int, request: Request | None) -> Card:
        while True:
            card = await self._load(challenge_id)
            challenge = card.challenge
            if challenge.shown >= challenge.revision:
                return card
            if (challenge.in_dm and not challenge.race) or challenge.channel_id is None:
                await self._mark_shown(card, None)
            elif challenge.reachable:
                await self._send_or_edit(card, challenge.channel_id)
            elif challenge.card_id is None and request and _is_in_channel_of(request, card):
                await self._reply_with(request, card)
            else:
                return card

    async def _send_or_edit(self, card: Card, channel_id: int) -> None:
        challenge, reply = card.challenge, screens.card(card)
        channel = self._client.get_partial_messageable(channel_id)
        card_id = challenge.card_id
        try:
            if card_id is None:
                card_id = (await channel.send(**reply.to_send(), nonce=f"card-{challenge.id}")).id
            else:
                await channel.get_partial_message(card_id).edit(**reply.to_edit())
        except discord.HTTPException as error:
            if not is_permanent_failure(error):
                raise
            # A deleted card is not posted again, but the bot can still post in its channel.
            if card_id is None or error.status != 404:
                await self._services.write(cards.mark_unreachable, challenge.id)
                return
        await self._mark_shown(card, card_id)

    async def _reply_with(self, request: Request, card: Card) -> None:
        await self._mark_shown(card, await request.reply_publicly(screens.card(card)))

    async def redraw_pressed(self, request: Request, challenge_id: int) -> None:
        with log_and_continue("Redrawing a card"), suppress(Refusal):
            card = await self._load(challenge_id)
            pressed = (
                request.pressed_message is not None
                and request.pressed_message.id == card.challenge.card_id
            )
            if (
                pressed
                and not card.challenge.reachable
                and await request.edit_pressed_message(screens.card(card))
            ):
                await self._mark_shown(card, None)

    async def _ping(self, card: Card, request: Request | None) -> None:
        challenge = card.challenge
        replying_to = (
            request
            if request and not challenge.reachable and _is_in_channel_of(request, card)
            else None
        )
        if not (challenge.reachable or replying_to):
            return
        claimed = await self._services.write(cards.claim_ping, challenge.id)
        if not (claimed and challenge.channel_id and challenge.setter_id and card.latest):
            return
        reply = screens.finish_ping(card)
        try:
            if replying_to is not None:
                await replying_to.reply_publicly(reply)
            else:
                channel = self._client.get_partial_messageable(challenge.channel_id)
                await channel.send(**reply.to_send(), nonce=f"ping-{challenge.id}")
        except DISCORD_FAILURES as error:
            if not is_permanent_failure(error):
                await self._services.write(cards.release_ping, challenge.id)
            raise

    async def _mark_shown(self, card: Card, card_id: int | None) -> None:
        challenge = card.challenge
        await self._services.write(cards.mark_shown, challenge.id, challenge.revision, card_id)


def _is_in_channel_of(request: Request, card: Card) -> bool:
    return request.actor.place.channel_id == card.challenge.channel_id
