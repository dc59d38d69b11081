"""Keeping each challenge's card in step with the database."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress

import discord

from bot.chat.challenges import card as screens
from bot.chat.challenges.challenge_prompt import offer_as_custom
from bot.chat.challenges.setter_publisher import SetterMessagePublisher
from bot.chat.delivery.failures import log_and_continue, unless_refused
from bot.chat.delivery.once import OnceSender
from bot.chat.delivery.permissions import Ability, missing_permissions
from bot.chat.dispatch.locales import Locales
from bot.chat.dispatch.request import Request
from bot.chat.drawing.reply import Reply
from bot.game.errors import Refusal
from bot.locales.translation import using_locale
from bot.model.challenges import Challenge, Stage
from bot.services.challenges import cards
from bot.services.challenges.cards import Card
from bot.services.challenges.create import CustomOffer
from bot.services.hints.solver_queue import SolverQueue
from bot.services.runner import Services


class CardPublisher:
    """A card that cannot be sent stays marked as out of date, and upkeep tries it again."""

    def __init__(
        self, client: discord.Client, services: Services, solver: SolverQueue, locales: Locales
    ) -> None:
        self._client = client
        self._services = services
        self._solver = solver
        self._locales = locales
        self._once = OnceSender(client, services)
        self._busy: set[int] = set()
        self.setter_messages = SetterMessagePublisher(client, services, locales)

    async def sync(self, challenge_id: int, request: Request | None = None) -> bool:
        """Post or edit the card, and send any announcement that is due. True if the card exists.

        If the bot cannot post in the card's channel, it replies to a `request` from there instead.
        """
        if challenge_id in self._busy:
            # Another task is updating this card, and will see the new revision. So many changes at
            # once cost few edits.
            return False
        self._busy.add(challenge_id)
        try:
            # A challenge that was deleted meanwhile is refused, and needs no card.
            with log_and_continue("Updating a card"), suppress(Refusal):
                async with self._lease(challenge_id):
                    card = await self._send_until_current(challenge_id, request)
                return card.challenge.card_id is not None
            return False
        finally:
            self._busy.discard(challenge_id)

    async def announce(self, request: Request, challenge: Challenge | CustomOffer) -> None:
        """Post a new challenge's card and repeat its word to the setter, or ask about the word."""
        if isinstance(challenge, CustomOffer):
            await request.reply_privately(offer_as_custom(challenge, request.actor.request_id))
            return
        here = request.channel_id == challenge.channel_id
        posted = here or await self.sync(challenge.id)
        try:
            await self.setter_messages.confirm(request, challenge, posted=posted)
        finally:
            await self.sync(challenge.id, request)

    async def post_as_reply(self, request: Request, challenge_id: int) -> None:
        self._busy.add(challenge_id)
        try:
            async with self._lease(challenge_id):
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

    async def reply_if_unreachable(self, request: Request, challenge_id: int) -> None:
        """Where the bot cannot post by itself, only a reply can carry a card or an announcement."""
        with log_and_continue("Updating a card"), suppress(Refusal):
            if not (await self._load(challenge_id)).challenge.reachable:
                await self.sync(challenge_id, request)

    async def sync_with_par(self, challenge_id: int) -> None:
        """Par is too slow to wait for. Storing it changes the challenge, and so the card, again."""
        await self.sync(challenge_id)
        with log_and_continue("Working out par"), suppress(Refusal):
            card = await self._load(challenge_id)
            if card.playing or card.finishers:
                await self._solver.find_par(challenge_id)

    def _lease(self, challenge_id: int) -> AbstractAsyncContextManager[None]:
        """One process at a time loads and sends a card, so an older state never follows a newer."""
        return self._services.coordinator.lease(f"card {challenge_id}")

    async def _load(self, challenge_id: int) -> Card:
        return await self._services.read(cards.card, challenge_id)

    async def _send_until_current(self, challenge_id: int, request: Request | None) -> Card:
        while True:
            card = await self._load(challenge_id)
            challenge = card.challenge
            if challenge.ping_due:
                # This comes before the edit, because a new message reopens an archived thread.
                with log_and_continue("Sending an announcement"):
                    await self._ping(card, request)
            if challenge.shown >= challenge.revision:
                return card
            # A live card shows the progress, but the setter's DM must still say how it ended.
            if not challenge.has_live_card or challenge.stage is not Stage.OPEN:
                await self.setter_messages.show_progress(card)
            if (challenge.in_dm and not challenge.race) or challenge.channel_id is None:
                await self._mark_shown(card, None)
            elif challenge.reachable:
                await self._send_or_edit(card, challenge.channel_id)
            elif challenge.card_id is None and request and _is_in_channel_of(request, card):
                await self._reply_with(request, card)
            else:
                return card

    async def _send_or_edit(self, card: Card, channel_id: int) -> None:
        challenge = card.challenge
        with using_locale(await self._locale_of(challenge)):
            reply = screens.card(card)
        if challenge.card_id is not None:
            channel = self._client.get_partial_messageable(channel_id)
            # A refused edit counts as shown, so it is tried again only when the card next changes.
            if not missing_permissions(self._client.get_channel(channel_id), Ability.NONE):
                with unless_refused():
                    await channel.get_partial_message(challenge.card_id).edit(**reply.to_edit())
            await self._mark_shown(card, None)
        elif card_id := await self._once.send(channel_id, f"card {challenge.id}", reply):
            await self._mark_shown(card, card_id)
        else:
            await self._services.write(cards.mark_unreachable, challenge.id)

    async def _reply_with(self, request: Request, card: Card) -> None:
        await self._mark_shown(
            card, await request.reply_publicly(await self._draw(request, screens.card, card))
        )

    async def redraw_pressed(self, request: Request, challenge_id: int) -> None:
        with log_and_continue("Redrawing a card"), suppress(Refusal):
            card = await self._load(challenge_id)
            pressed = (
                request.pressed_message is not None
                and request.pressed_message.id == card.challenge.card_id
            )
            if (
                pressed
                and not (card.challenge.reachable and request.actor.place.reachable)
                and await request.edit_pressed_message(
                    await self._draw(request, screens.card, card)
                )
            ):
                await self._mark_shown(card, None)

    async def _ping(self, card: Card, request: Request | None) -> None:
        if card.finishers:
            await self._send_announcement(card, request)
        await self._services.write(cards.mark_announced, card.challenge.id, len(card.finishers))

    async def _send_announcement(self, card: Card, request: Request | None) -> None:
        """Send it to the card's channel if possible, or else to the setter's DM."""
        challenge = card.challenge
        name = f"announcement {challenge.id} {len(card.finishers)}"
        if challenge.reachable and challenge.channel_id:
            with using_locale(await self._locale_of(challenge)):
                await self._once.send(challenge.channel_id, name, screens.announcement(card))
        elif request and _is_in_channel_of(request, card) and not request.replies_are_hidden:
            # A reply to an interaction has no nonce, so it is never tried a second time.
            await self._services.write(cards.mark_announced, challenge.id, len(card.finishers))
            await request.reply_publicly(await self._draw(request, screens.announcement, card))
        elif challenge.setter_id:
            with unless_refused(), using_locale(await self._locales.of_player(challenge.setter_id)):
                dm = await self.setter_messages.open_dm(challenge.setter_id)
                await self._once.send(dm.id, name, screens.announcement(card))

    async def _locale_of(self, challenge: Challenge) -> str:
        if challenge.in_dm and challenge.setter_id is not None:
            return await self._locales.of_player(challenge.setter_id)
        return await self._locales.of_server(challenge.server_id)

    async def _draw(self, request: Request, screen: Callable[[Card], Reply], card: Card) -> Reply:
        """A group DM has no language, so its card keeps that of the player who started it."""
        setter_id = card.challenge.setter_id
        if request.in_group_dm and setter_id and setter_id != request.actor.id:
            locale = await self._locales.of_player(setter_id)
        else:
            locale = await request.channel_locale()
        with using_locale(locale):
            return screen(card)

    async def _mark_shown(self, card: Card, card_id: int | None) -> None:
        challenge = card.challenge
        await self._services.write(cards.mark_shown, challenge.id, challenge.revision, card_id)


def _is_in_channel_of(request: Request, card: Card) -> bool:
    return request.channel_id == card.challenge.channel_id
