"""Keeping each match's card in step with the database, and announcing the result."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from bot.chat.challenges.setter_publisher import LONGEST_WAIT
from bot.chat.delivery.edit_rates import seconds_between_edits
from bot.chat.delivery.failures import UNKNOWN_CHANNEL, Undeliverable, log_and_continue
from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.once import OnceSender
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.permissions import Ability
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch.follow_ups import TOKEN_LASTS
from bot.chat.dispatch.locales import Locales
from bot.chat.dispatch.request import Request
from bot.chat.drawing.reply import Reply
from bot.chat.matches import card as screens
from bot.chat.page.links import PageLinks
from bot.locales.translation import using_locale
from bot.model.matches import Match
from bot.services.errors import NoGame
from bot.services.matches import cards, loading, views
from bot.services.matches.views import MatchState
from bot.services.runner import Services

UPDATING_A_CARD = "Updating a match's card"
PRESSES_REMEMBERED = 1000


class MatchCardPublisher:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        sender: Sender,
        outbox: Outbox,
        locales: Locales,
        links: PageLinks,
    ) -> None:
        self._client = client
        self._services = services
        self._sender = sender
        self._outbox = outbox
        self._locales = locales
        self._links = links
        self._once = OnceSender(client, services, sender)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._presses: TTLCache[int, Request] = TTLCache(PRESSES_REMEMBERED, TOKEN_LASTS)
        """Where the bot cannot post by itself, it edits a card through its latest press."""

    async def refresh(self, match_id: int) -> None:
        """Post or edit the card soon, and announce the result if that is due."""
        await self._schedule(match_id, self._outbox.update)

    async def catch_up(self) -> None:
        for match_id, server_id in (await self._services.read(cards.stale)).items():
            if self._services.coordinator.is_responsible_for(server_id):
                await self._schedule(match_id, self._outbox.sweep)

    async def post_as_reply(self, request: Request, match_id: int) -> bool:
        """Answer with a new match's card. Returns False if the channel has it already."""
        async with AsyncExitStack() as stack:
            # The request goes ahead without its turn, rather than wait while a job keeps retrying.
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_WAIT):
                    await stack.enter_async_context(self._turn(match_id))
            state = await self._load(match_id)
            if state.match.card_id is not None:
                return False
            card_id = await request.reply_publicly(await self._draw(self._card, state))
            await self._services.write(cards.mark_shown, state, card_id)
            return True

    async def adopt(self, match_id: int, channel_id: int, message_id: int) -> int | None:
        """Record a card that was found in a channel. Return the id of a spare card, if any."""
        async with self._turn(match_id):
            return await self._services.write(cards.adopt, match_id, channel_id, message_id)

    @asynccontextmanager
    async def refreshing(self, request: Request, match_id: int) -> AsyncIterator[None]:
        """Redraw a card that the bot cannot edit by itself, even if the press is refused."""
        try:
            yield
        finally:
            with log_and_continue("Redrawing a match's card"), suppress(NoGame):
                await self._redraw_pressed(request, match_id)

    async def _redraw_pressed(self, request: Request, match_id: int) -> None:
        match = await self._services.read(loading.load_match, match_id)
        pressed = request.pressed_message
        if pressed is None or pressed.id != match.card_id:
            return
        if match.reachable and request.actor.place.reachable:
            return
        if match.reachable:
            await self._services.write(cards.mark_unreachable, match_id)
        state = await self._load(match_id)
        if await request.edit_pressed_message(await self._draw(self._card, state)):
            self._presses[match_id] = request
            await self._services.write(cards.mark_shown, state, None)
            await self.refresh(match_id)

    async def _schedule(self, match_id: int, schedule: Callable[..., None]) -> None:
        # A match that was purged meanwhile needs no card.
        with suppress(NoGame):
            match = await self._services.read(loading.load_match, match_id)
            is_ours = self._services.coordinator.is_responsible_for(match.server_id)
            if match.channel_id is not None and (is_ours or match_id in self._presses):
                schedule(
                    Purpose(UPDATING_A_CARD, Priority.CARD, match.server_id),
                    match_id,
                    partial(self._update, match_id, match.channel_id),
                    every=seconds_between_edits(self._services.now() - match.created_at),
                )

    @asynccontextmanager
    async def _turn(self, match_id: int) -> AsyncIterator[None]:
        """One task of one process loads and sends a card, so an old state never follows a newer."""
        lock = self._locks.setdefault(match_id, asyncio.Lock())
        async with lock, self._services.coordinator.lease(f"match card {match_id}"):
            yield

    async def _update(self, match_id: int, channel_id: int) -> bool:
        """Returns False if there was nothing to send."""
        with suppress(NoGame):
            async with self._turn(match_id):
                state = await self._load(match_id)
                if self._has_come_within_reach(state.match, channel_id):
                    await self._services.write(cards.mark_reachable, match_id)
                    state = await self._load(match_id)
                if not (state.card_is_behind or state.match.announcement_due):
                    return False
                if state.match.reachable:
                    await self._send(state, channel_id)
                    return True
                if (press := self._presses.get(match_id)) is not None:
                    await self._send_through(press, state)
                    return True
        return False

    def _has_come_within_reach(self, match: Match, channel_id: int) -> bool:
        if match.reachable or match.server_id is None:
            return False
        is_known = self._client.get_channel(channel_id) is not None
        return is_known and self._sender.may(channel_id, Ability.POST | Ability.EMBED)

    async def _send(self, state: MatchState, channel_id: int) -> None:
        match = state.match
        try:
            # This comes before the edit, because a new message reopens an archived thread.
            if match.announcement_due:
                if await self._services.read(cards.may_post, match):
                    result = await self._draw(screens.announcement, state)
                    await self._once.send(channel_id, f"result of match {match.id}", result)
                await self._services.write(cards.mark_announced, match.id)
            if state.card_is_behind:
                card_id = await self._edit_or_post(state, channel_id)
                await self._services.write(cards.mark_shown, state, card_id)
        except Undeliverable as failure:
            if failure.code != UNKNOWN_CHANNEL:
                raise
            await self._services.write(cards.mark_unreachable, match.id)

    async def _edit_or_post(self, state: MatchState, channel_id: int) -> int | None:
        """Return the id of a new message. A deleted card comes back until its match is over."""
        match, reply = state.match, await self._draw(self._card, state)
        if match.card_id is not None and await self._sender.edit(channel_id, match.card_id, reply):
            return None
        if match.is_over or not await self._services.read(cards.may_post, match):
            return None
        name = f"match {match.id} after {match.card_id}"
        return await self._once.send_card(channel_id, name, reply)

    async def _send_through(self, press: Request, state: MatchState) -> None:
        if state.card_is_behind:
            await press.edit_again(await self._draw(self._card, state))
            await self._services.write(cards.mark_shown, state, None)
        if state.match.announcement_due:
            # A reply to an interaction has no nonce, so it is never tried a second time.
            await self._services.write(cards.mark_announced, state.match.id)
            await press.reply_publicly(await self._draw(screens.announcement, state))

    async def _load(self, match_id: int) -> MatchState:
        return await self._services.read(views.state, match_id)

    def _card(self, state: MatchState) -> Reply:
        return self._links.with_match_invitation(screens.card(state), state.match)

    async def _draw(self, screen: Callable[[MatchState], Reply], state: MatchState) -> Reply:
        """Outside the bot's servers, a card has the language of the match's starter."""
        match = state.match
        if match.server_id is None and match.starter_id is not None:
            locale = await self._locales.of_player(match.starter_id)
        else:
            locale = await self._locales.of_server(match.server_id)
        with using_locale(locale):
            return screen(state)
