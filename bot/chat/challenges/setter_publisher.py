"""Keeping the setter's DM about a challenge up to date: first its prompt, then its progress."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.chat.challenges import challenge_prompt as screens
from bot.chat.delivery.failures import DISCORD_FAILURES, log_and_continue, unless_refused
from bot.chat.dispatch.locales import Locales
from bot.chat.dispatch.request import Request
from bot.chat.drawing.reply import Reply
from bot.locales.translation import using_locale
from bot.model.challenges import Challenge
from bot.services.challenges import cards, create, loading
from bot.services.challenges.cards import Card
from bot.services.runner import Services


class SetterMessagePublisher:
    def __init__(self, client: discord.Client, services: Services, locales: Locales) -> None:
        self._client = client
        self._services = services
        self._locales = locales

    async def ask_for_secret(self, request: Request, prompt: Challenge) -> None:
        reply = screens.prompt_in_dm(prompt)
        if request.actor.place.dm:
            message_id = await request.reply_publicly(reply)
        else:
            try:
                dm = await self.open_dm(request.actor.id)
                message_id = (await dm.send(**reply.to_send())).id
            except DISCORD_FAILURES:
                message_id = None
            await request.reply_privately(
                screens.prompt_in_channel(prompt, dm_sent=message_id is not None)
            )
        await self._remember(prompt, message_id)

    @asynccontextmanager
    async def replacing_prompt(self, request: Request) -> AsyncIterator[None]:
        """Wrap a request that starts a challenge, which ends the player's earlier prompt."""
        earlier = await request.read(create.current_prompt)
        try:
            yield
        finally:
            if earlier is not None and request.saved:
                await self._end_prompt(request, earlier, screens.prompt_replaced())

    async def cancel(self, request: Request, prompt: Challenge) -> None:
        await request.edit_or_reply_privately(screens.cancelled())
        await self._end_prompt(request, prompt, screens.cancelled())

    async def confirm(self, request: Request, challenge: Challenge, *, posted: bool) -> None:
        """Repeat the secret to its setter, and stop their DM from asking for it."""
        reply, pressed = screens.confirmation(challenge, posted=posted), request.pressed_message
        if not request.actor.place.dm:
            await request.edit_or_reply_privately(reply)
            await self._end_prompt(request, challenge, reply)
            return
        if pressed is not None and await request.edit_pressed_message(reply):
            await self._remember(challenge, pressed.id)
        else:
            await self._remember(challenge, await request.reply_publicly(reply))
        await self._end_prompt(request, challenge, screens.prompt_done(challenge))

    async def show_progress(self, card: Card) -> None:
        """Show the setter who has played. This raises only if it is worth trying again."""
        if card.challenge.setter_message_id is None:
            return
        if card.challenge.revision == 1:
            # Nothing has happened since the confirmation was sent.
            return
        challenge = await self._services.read(loading.load_challenge, card.challenge.id)
        with (
            unless_refused(),
            using_locale(await self._locales.of_player(challenge.setter_id or 0)),
        ):
            await self._edit(challenge, screens.progress(challenge, card))

    async def open_dm(self, player_id: int) -> discord.DMChannel:
        return await self._client.create_dm(discord.Object(player_id))

    async def _end_prompt(self, request: Request, prompt: Challenge, reply: Reply) -> None:
        pressed = request.pressed_message
        # If the prompt itself was pressed, the reply to that press has replaced it already.
        if pressed is None or pressed.id != prompt.setter_message_id:
            with log_and_continue("Ending a prompt"):
                await self._edit(prompt, reply)

    async def _edit(self, challenge: Challenge, reply: Reply) -> None:
        if challenge.setter_id is not None and challenge.setter_message_id is not None:
            dm = await self.open_dm(challenge.setter_id)
            await dm.get_partial_message(challenge.setter_message_id).edit(**reply.to_edit())

    async def _remember(self, challenge: Challenge, message_id: int | None) -> None:
        if message_id is not None:
            with log_and_continue("Recording a setter's message"):
                await self._services.write(cards.record_setter_message, challenge.id, message_id)
