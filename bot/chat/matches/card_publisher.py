"""Keeping each match's card in step with the database, and announcing the result."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

import discord
from cachetools import TTLCache

from bot.chat.delivery.card_sender import CardSender
from bot.chat.delivery.edit_rates import seconds_between_edits
from bot.chat.delivery.failures import UNKNOWN_CHANNEL, Undeliverable, log_and_continue
from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.once import OnceSender
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch.follow_ups import TOKEN_LASTS
from bot.chat.dispatch.locales import Locales
from bot.chat.dispatch.request import Request
from bot.chat.drawing.reply import Reply
from bot.chat.matches import card as screens
from bot.chat.page.links import PageLinks
from bot.locales.translation import using_locale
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
        self._services = services
        self._outbox = outbox
        self._locales = locales
        self._links = links
        self._once = OnceSender(client, services, sender)
        self._cards = CardSender("match card", client, services, sender)
        self._presses: TTLCache[int, Request] = TTLCache(PRESSES_REMEMBERED, TOKEN_LASTS)
        """Where the bot cannot post by itself, it edits a card through its latest press."""

    async def refresh(self, match_id: int) -> None:
        """Post or edit the card soon, and announce the result if that is due."""
        if not self._outbox.is_waiting(UPDATING_A_CARD, match_id):
            await self._schedule(match_id, self._outbox.update)

    async def catch_up(self) -> None:
        for match_id, server_id in (await self._services.read(cards.stale)).items():
            if self._services.coordinator.is_responsible_for(server_id):
                await self._schedule(match_id, self._outbox.sweep)

    async def post_as_reply(self, request: Request, match_id: int) -> bool:
        """Answer with a new match's card. Returns False if the channel has it already."""
        async with self._cards.turn_for_request(match_id):
            state = await self._load(match_id)
            if state.match.card_id is not None:
                return False
            card_id = await request.reply_publicly(await self._draw(self._card, state))
            await self._services.write(cards.mark_shown, state, card_id)
            return True

    async def adopt(self, match_id: int, channel_id: int, message_id: int) -> int | None:
        """Record a card that was found in a channel. Return the id of a spare card, if any."""
        async with self._cards.turn(match_id):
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
        overlaps = self._cards.is_being_sent(match_id)
        if await request.edit_pressed_message(await self._draw(self._card, state)):
            self._presses[match_id] = request
            # An overlapping job makes its record first, and then the card counts as behind.
            async with self._cards.turn_for_request(match_id):
                if overlaps:
                    await self._services.write(cards.mark_behind, match_id)
                else:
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

    async def _update(self, match_id: int, channel_id: int) -> bool:
        """Returns False if there was nothing to send."""
        with suppress(NoGame):
            async with self._cards.turn(match_id):
                state = await self._load(match_id)
                was_out_of_reach = not state.match.reachable and state.match.server_id is not None
                if was_out_of_reach and self._cards.is_within_reach(channel_id):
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

    async def _send(self, state: MatchState, channel_id: int) -> None:
        match = state.match
        try:
            # This comes before the edit, because a new message reopens an archived thread.
            if match.announcement_due:
                if await self._services.read(cards.may_post, match):
                    result = await self._draw(screens.announcement, state)
                    if not await self._once.has_arrived(channel_id, _result_name(state), result):
                        await self._once.send(channel_id, _result_name(state), result)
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
        may_post = not match.is_over and await self._services.read(cards.may_post, match)
        return await self._cards.edit_or_post(
            match.id, channel_id, match.card_id, reply, may_post=may_post
        )

    async def _send_through(self, press: Request, state: MatchState) -> None:
        if state.card_is_behind:
            await press.edit_again(await self._draw(self._card, state))
            await self._services.write(cards.mark_shown, state, None)
        if state.match.announcement_due:
            name, result = _result_name(state), await self._draw(screens.announcement, state)
            await self._once.send_as_reply(press.channel_id, name, result, press.reply_publicly)
            await self._services.write(cards.mark_announced, state.match.id)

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


def _result_name(state: MatchState) -> str:
    return f"result of match {state.match.id}"
