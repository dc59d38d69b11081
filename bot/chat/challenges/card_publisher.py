"""Keeping each challenge's card in step with the database."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

import discord

from bot.chat.challenges import card as screens
from bot.chat.challenges.challenge_prompt import offer_as_custom
from bot.chat.challenges.setter_publisher import LONGEST_WAIT, SetterMessagePublisher
from bot.chat.delivery.card_sender import CardSender
from bot.chat.delivery.edit_rates import seconds_between_edits
from bot.chat.delivery.failures import UNKNOWN_CHANNEL, Undeliverable, log_and_continue
from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.once import OnceSender
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.permissions import Ability
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch.locales import Locales
from bot.chat.dispatch.request import Request
from bot.chat.drawing.reply import Reply
from bot.chat.page.links import PageLinks
from bot.game.errors import Refusal
from bot.locales.translation import using_locale
from bot.model.challenges import Challenge, Stage
from bot.services import upkeep
from bot.services.challenges import cards, loading
from bot.services.challenges.cards import Card
from bot.services.challenges.create import CustomOffer
from bot.services.hints.solver_queue import SolverQueue
from bot.services.runner import Services

UPDATING_A_CARD = "Updating a card"


class CardPublisher:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        sender: Sender,
        outbox: Outbox,
        solver: SolverQueue,
        locales: Locales,
        links: PageLinks,
    ) -> None:
        self._client = client
        self._services = services
        self._sender = sender
        self._outbox = outbox
        self._solver = solver
        self._locales = locales
        self._links = links
        self._once = OnceSender(client, services, sender)
        self._cards = CardSender("card", client, services, sender)
        self._announcing: set[int] = set()
        self.setter_messages = SetterMessagePublisher(
            client, services, sender, outbox, locales, links
        )

    async def refresh(self, challenge_id: int) -> None:
        """Post or edit the card soon, and send any announcement that is due."""
        # A challenge that was deleted meanwhile is refused, and needs no card.
        with suppress(Refusal):
            challenge = await self._services.read(loading.load_challenge, challenge_id)
            work = partial(self._update, challenge_id)
            self._outbox.update(_purpose(challenge.server_id), challenge_id, work)

    async def show_progress(self, challenge_id: int) -> None:
        """Like `refresh`, but however fast the guesses come, the card stays within its limit."""
        with suppress(Refusal):
            race = await self._services.read(loading.load_challenge, challenge_id)
            self._outbox.update(
                Purpose("Showing a race's progress", Priority.CARD, race.server_id),
                challenge_id,
                partial(self._update, challenge_id),
                every=seconds_between_edits(self._services.now() - race.created_at),
            )

    async def catch_up(self) -> None:
        for challenge_id, server_id in (await self._services.read(upkeep.stale_cards)).items():
            if self._services.coordinator.is_responsible_for(server_id):
                work = partial(self._update, challenge_id)
                self._outbox.sweep(_purpose(server_id), challenge_id, work)

    def resume_in(self, server_id: int) -> None:
        """Take up the cards that were begun where the bot could not post, if it now can."""

        async def resume() -> None:
            for challenge_id in await self._services.read(cards.out_of_reach, server_id):
                await self.refresh(challenge_id)

        self._outbox.update(Purpose("Resuming cards", Priority.CARD, server_id), server_id, resume)

    async def adopt(self, challenge_id: int, channel_id: int, message_id: int) -> int | None:
        """Record a card that was found in a channel. Return the id of a spare card, if any."""
        async with self._cards.turn(challenge_id):
            return await self._services.write(cards.adopt, challenge_id, channel_id, message_id)

    async def sync(self, challenge_id: int, request: Request | None = None) -> bool:
        """Refresh the card, wait a moment for it, and return whether it exists.

        If the bot cannot post in the card's channel, it replies to a `request` from there instead.
        """
        with log_and_continue(UPDATING_A_CARD), suppress(Refusal):
            if (await self._load(challenge_id)).challenge.reachable or request is None:
                await self.refresh(challenge_id)
                await self._outbox.wait_for(UPDATING_A_CARD, challenge_id, LONGEST_WAIT)
            if request is not None:
                await self.reply_if_unreachable(request, challenge_id)
            return (await self._load(challenge_id)).challenge.card_id is not None
        return False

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
        async with self._cards.turn_for_request(challenge_id):
            await self._reply_with(request, await self._load(challenge_id))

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
        with log_and_continue(UPDATING_A_CARD), suppress(Refusal):
            card = await self._load(challenge_id)
            is_refused = self._outbox.is_parked(UPDATING_A_CARD, challenge_id)
            if card.challenge.reachable and not is_refused:
                return
            try:
                if request.channel_id == card.challenge.channel_id:
                    async with self._cards.turn_for_request(challenge_id):
                        await self._reply_with_what_is_due(request, await self._load(challenge_id))
            finally:
                await self.refresh(challenge_id)

    async def _load(self, challenge_id: int) -> Card:
        return await self._services.read(cards.card, challenge_id)

    async def _update(self, challenge_id: int) -> None:
        with suppress(Refusal):
            async with self._cards.turn(challenge_id):
                card = await self._load(challenge_id)
                if self._has_come_within_reach(card.challenge):
                    await self._services.write(cards.mark_reachable, challenge_id)
                    card = await self._load(challenge_id)
                # Guests could otherwise keep the solver busy with challenges of their own.
                if (card.playing or card.finishers) and not card.challenge.set_by_guest:
                    purpose = Purpose("Working out par", Priority.CARD)
                    self._outbox.update(
                        purpose, challenge_id, partial(self._find_par, challenge_id)
                    )
                await self._announce_and_show(card)

    def _has_come_within_reach(self, challenge: Challenge) -> bool:
        if challenge.reachable or challenge.server_id is None or challenge.channel_id is None:
            return False
        return self._cards.is_within_reach(challenge.channel_id)

    async def _find_par(self, challenge_id: int) -> None:
        """Par is too slow to wait for. Storing it changes the challenge, and so the card, again."""
        with suppress(Refusal):
            await self._solver.find_par(challenge_id)

    async def _announce_and_show(self, card: Card) -> None:
        try:
            # This comes before the edit, because a new message reopens an archived thread.
            if card.challenge.ping_due:
                await self._announce(card, partial(self._ping, card))
        except Undeliverable:
            await self._show(card)
            raise
        await self._show(card)

    async def _announce(self, card: Card, send: Callable[[], Awaitable[None]]) -> None:
        """A request may go ahead without its turn, so it could reply while a job sends a DM."""
        challenge_id = card.challenge.id
        if challenge_id in self._announcing:
            return
        self._announcing.add(challenge_id)
        try:
            if card.finishers:
                await send()
            await self._services.write(cards.mark_announced, challenge_id, len(card.finishers))
        finally:
            self._announcing.remove(challenge_id)

    async def _show(self, card: Card) -> None:
        challenge = card.challenge
        if challenge.shown >= challenge.revision:
            return
        # A live card shows the progress, but the setter's DM must still say how it ended.
        is_live = challenge.has_live_card and challenge.card_id is not None
        if not is_live or challenge.stage is not Stage.OPEN:
            await self.setter_messages.show_progress(card)
        if not _needs_card(challenge) or challenge.channel_id is None:
            await self._mark_shown(card, None)
        elif challenge.reachable:
            try:
                await self._mark_shown(card, await self._edit_or_post(card, challenge.channel_id))
            except Undeliverable as failure:
                is_unknown = self._client.get_channel(challenge.channel_id) is None
                if failure.code != UNKNOWN_CHANNEL and (challenge.card_id or not is_unknown):
                    raise
                await self._services.write(cards.mark_unreachable, challenge.id)

    async def _edit_or_post(self, card: Card, channel_id: int) -> int | None:
        """Return the id of a new message. A deleted card comes back while its challenge is open."""
        challenge = card.challenge
        with using_locale(await self._locale_of(challenge)):
            reply = self._card(card)
        may_post = challenge.card_id is None or (challenge.stage is Stage.OPEN and card.may_post)
        return await self._cards.edit_or_post(
            challenge.id, channel_id, challenge.card_id, reply, may_post=may_post
        )

    async def _reply_with_what_is_due(self, request: Request, card: Card) -> None:
        challenge = card.challenge
        # A reply to an interaction has no nonce, so it is the last resort.
        can_post = challenge.reachable and self._sender.may(request.channel_id, Ability.POST)
        if challenge.ping_due and card.finishers and not (can_post or request.replies_are_hidden):
            await self._announce(card, partial(self._announce_in_reply, request, card))
        is_behind = challenge.shown < challenge.revision
        if challenge.card_id is None and is_behind and _needs_card(challenge):
            await self._reply_with(request, card)

    async def _announce_in_reply(self, request: Request, card: Card) -> None:
        reply = await self._draw(request, screens.announcement, card)
        name = _announcement_name(card)
        await self._once.send_as_reply(request.channel_id, name, reply, request.reply_publicly)

    async def _reply_with(self, request: Request, card: Card) -> None:
        await self._mark_shown(
            card, await request.reply_publicly(await self._draw(request, self._card, card))
        )

    async def redraw_pressed(self, request: Request, challenge_id: int) -> None:
        with log_and_continue("Redrawing a card"), suppress(Refusal):
            card = await self._load(challenge_id)
            overlaps = self._cards.is_being_sent(challenge_id)
            pressed = (
                request.pressed_message is not None
                and request.pressed_message.id == card.challenge.card_id
            )
            if (
                pressed
                and not (card.challenge.reachable and request.actor.place.reachable)
                and await request.edit_pressed_message(await self._draw(request, self._card, card))
            ):
                # An overlapping job makes its record first, and then the card counts as behind.
                shown = 0 if overlaps else card.challenge.revision
                async with self._cards.turn_for_request(challenge_id):
                    await self._services.write(cards.mark_shown, challenge_id, shown, None)
                # A slow edit may have replaced a newer one. Out of reach, a job could not mend
                # that, and would send to a DM the announcement that this request is about to show.
                if (await self._services.read(loading.load_challenge, challenge_id)).reachable:
                    await self.refresh(challenge_id)

    async def _ping(self, card: Card) -> None:
        """Send the announcement to the card's channel if possible, or else to the setter's DM."""
        challenge, name = card.challenge, _announcement_name(card)
        if challenge.channel_id and not challenge.in_dm:
            with using_locale(await self._locale_of(challenge)):
                reply = screens.announcement(card)
            if await self._once.has_arrived(challenge.channel_id, name, reply):
                return
            if challenge.reachable and card.may_post:
                await self._once.send(challenge.channel_id, name, reply)
                return
        if challenge.setter_id and not challenge.set_by_guest:
            with using_locale(await self._locales.of_player(challenge.setter_id)):
                reply = screens.announcement(card)
            await self.setter_messages.send_once(challenge.setter_id, name, reply)

    async def _locale_of(self, challenge: Challenge) -> str:
        if challenge.in_dm and challenge.setter_id is not None:
            return await self._locales.of_player(challenge.setter_id)
        return await self._locales.of_server(challenge.server_id)

    def _card(self, card: Card) -> Reply:
        return self._links.with_invitation(screens.card(card), card.challenge)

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


def _purpose(server_id: int | None) -> Purpose:
    return Purpose(UPDATING_A_CARD, Priority.CARD, server_id)


def _announcement_name(card: Card) -> str:
    return f"announcement {card.challenge.id} {len(card.finishers)}"


def _needs_card(challenge: Challenge) -> bool:
    return challenge.race or not challenge.in_dm
