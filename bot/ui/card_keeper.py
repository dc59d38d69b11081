"""Keeping each challenge's card in step with the database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.game.errors import Refusal
from bot.services import cards
from bot.services.cards import Card
from bot.services.runner import Services
from bot.services.solving import Solver
from bot.storage.challenges import Challenge
from bot.ui.call import Call
from bot.ui.outages import DISCORD_FAILURES, is_refusal, survived
from bot.ui.screens import card as screens
from bot.ui.screens import setting as setting_screens


class CardKeeper:
    """A card that fails to go out stays marked as stale, and upkeep tries it again."""

    def __init__(self, client: discord.Client, services: Services, solver: Solver) -> None:
        self._client = client
        self._services = services
        self._solver = solver
        self._busy: set[int] = set()

    async def sync(self, challenge_id: int, call: Call | None = None) -> bool:
        """Post or edit the card, and ping the setter if that is due. True if the card exists.

        Where the bot cannot post, a `call` from the card's channel carries what it can.
        """
        if challenge_id in self._busy:
            # Whoever is at it will see the new revision, so a rush of changes costs few edits.
            return False
        self._busy.add(challenge_id)
        try:
            with survived("Updating a card"):
                card = await self._catch_up(challenge_id, call)
                if card.challenge.ping_due:
                    await self._ping(card, call)
                return card.challenge.card_id is not None
            return False
        finally:
            self._busy.discard(challenge_id)

    async def announce(self, call: Call, challenge: Challenge) -> None:
        """Post a new challenge's card, and repeat its word to the setter."""
        here = call.actor.place.channel_id == challenge.channel_id
        posted = here or await self.sync(challenge.id)
        try:
            await call.replace(setting_screens.confirmation(challenge, posted))
        finally:
            await self.sync(challenge.id, call)

    async def post_as_reply(self, call: Call, challenge_id: int) -> None:
        self._busy.add(challenge_id)
        try:
            await self._reply_with(call, await self._load(challenge_id))
        finally:
            self._busy.discard(challenge_id)

    @asynccontextmanager
    async def refreshing(self, call: Call, challenge_id: int) -> AsyncIterator[None]:
        """A card that the bot cannot edit is redrawn by any press on it, even a refused one."""
        try:
            yield
        except Refusal:
            await self.redraw_pressed(call, challenge_id)
            raise
        await self.redraw_pressed(call, challenge_id)

    async def settle(self, challenge_id: int, call: Call | None = None) -> None:
        """Sync, then work out par if it is still missing: that is too slow to go first."""
        await self.sync(challenge_id, call)
        with survived("Working out par"):
            if await self._solver.find_par(challenge_id):
                await self.sync(challenge_id)

    async def _load(self, challenge_id: int) -> Card:
        return await self._services.read(cards.card, challenge_id)

    async def _catch_up(self, challenge_id: int, call: Call | None) -> Card:
        while True:
            card = await self._load(challenge_id)
            challenge = card.challenge
            if challenge.shown >= challenge.revision:
                return card
            if (challenge.in_dm and not challenge.race) or challenge.channel_id is None:
                await self._shown(card, None)
            elif challenge.reachable:
                await self._send_or_edit(card, challenge.channel_id)
            elif challenge.card_id is None and call and _is_at(call, card):
                await self._reply_with(call, card)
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
            if not is_refusal(error):
                raise
            # A card that was deleted stays deleted, and the channel is as open as before.
            if card_id is None or error.status != 404:
                await self._services.write(cards.mark_unreachable, challenge.id)
                return
        await self._shown(card, card_id)

    async def _reply_with(self, call: Call, card: Card) -> None:
        await self._shown(card, await call.post(screens.card(card)))

    async def redraw_pressed(self, call: Call, challenge_id: int) -> None:
        with survived("Redrawing a card"), suppress(Refusal):
            card = await self._load(challenge_id)
            pressed = call.source is not None and call.source.id == card.challenge.card_id
            if pressed and not card.challenge.reachable and await call.update(screens.card(card)):
                await self._shown(card, None)

    async def _ping(self, card: Card, call: Call | None) -> None:
        challenge = card.challenge
        carrier = call if call and not challenge.reachable and _is_at(call, card) else None
        if not (challenge.reachable or carrier):
            return
        claimed = await self._services.write(cards.claim_ping, challenge.id)
        if not (claimed and challenge.channel_id and challenge.setter_id and card.latest):
            return
        reply = screens.finish_ping(card)
        try:
            if carrier is not None:
                await carrier.post(reply)
            else:
                channel = self._client.get_partial_messageable(challenge.channel_id)
                await channel.send(**reply.to_send(), nonce=f"ping-{challenge.id}")
        except DISCORD_FAILURES as error:
            if not is_refusal(error):
                await self._services.write(cards.release_ping, challenge.id)
            raise

    async def _shown(self, card: Card, card_id: int | None) -> None:
        challenge = card.challenge
        await self._services.write(cards.mark_shown, challenge.id, challenge.revision, card_id)


def _is_at(call: Call, card: Card) -> bool:
    return call.actor.place.channel_id == card.challenge.channel_id
