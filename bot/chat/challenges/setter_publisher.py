"""Keeping the setter's DM about a challenge up to date: first its prompt, then its progress."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import discord

from bot.chat.challenges import challenge_prompt as screens
from bot.chat.delivery.direct_messages import OPENING_DMS_TOO_FAST, open_dm
from bot.chat.delivery.failures import DISCORD_FAILURES, Undeliverable, log_and_continue
from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.once import OnceSender
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch.locales import Locales
from bot.chat.dispatch.request import Request
from bot.chat.drawing.reply import Reply
from bot.chat.page.links import PageLinks
from bot.locales.translation import using_locale
from bot.model.challenges import Challenge
from bot.services.challenges import cards, create, loading
from bot.services.challenges.cards import Card
from bot.services.runner import Services

LONGEST_WAIT = 2
"""The seconds for which a request waits for a card or a prompt, before it answers without."""
SENDING_A_PROMPT = Purpose("Sending a prompt", Priority.BOARD)
ENDING_A_PROMPT = Purpose("Ending a prompt", Priority.CARD)


class SetterMessagePublisher:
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

    async def ask_for_secret(self, request: Request, prompt: Challenge) -> None:
        reply, dm_sent = screens.prompt_in_dm(prompt), False
        if request.actor.place.dm:
            await self._remember(prompt, await request.reply_publicly(reply))
            return

        async def send() -> None:
            nonlocal dm_sent
            # The reply in the channel has a form for the word, so the DM is not kept due.
            with suppress(Undeliverable, *DISCORD_FAILURES):
                message_id = await self._sender.post(await self._dm_of(request.actor.id), reply)
                dm_sent = True
                await self._remember(prompt, message_id)

        self._outbox.update(SENDING_A_PROMPT, prompt.id, send)
        await self._outbox.wait_for(SENDING_A_PROMPT.name, prompt.id, LONGEST_WAIT)
        await request.reply_privately(screens.prompt_in_channel(prompt, dm_sent=dm_sent))

    @asynccontextmanager
    async def replacing_prompt(self, request: Request) -> AsyncIterator[None]:
        """Wrap a request that starts a challenge, which ends the player's earlier prompt."""
        earlier = await request.read(create.current_prompt)
        try:
            yield
        finally:
            if earlier is not None and request.saved:
                self._end_prompt(request, earlier, screens.prompt_replaced())

    async def cancel(self, request: Request, prompt: Challenge) -> None:
        await request.edit_or_reply_privately(screens.cancelled())
        self._end_prompt(request, prompt, screens.cancelled())

    async def confirm(self, request: Request, challenge: Challenge, *, posted: bool) -> None:
        """Repeat the secret to its setter, and stop their DM from asking for it."""
        reply, pressed = screens.confirmation(challenge, posted=posted), request.pressed_message
        reply = self._links.with_invitation(reply, challenge)
        if not request.actor.place.dm:
            await request.edit_or_reply_privately(reply)
            self._end_prompt(request, challenge, reply)
            return
        if pressed is not None and await request.edit_pressed_message(reply):
            await self._remember(challenge, pressed.id)
        else:
            await self._remember(challenge, await request.reply_publicly(reply))
        self._end_prompt(request, challenge, screens.prompt_done(challenge))

    async def show_progress(self, card: Card) -> None:
        """Show the setter who has played. This raises only if it is worth trying again."""
        if card.challenge.setter_message_id is None:
            return
        if card.challenge.revision == 1:
            # Nothing has happened since the confirmation was sent.
            return
        challenge = await self._services.read(loading.load_challenge, card.challenge.id)
        with using_locale(await self._locales.of_player(challenge.setter_id or 0)):
            reply = screens.progress(challenge, card)
            await self._edit(challenge, self._links.with_invitation(reply, challenge))

    async def send_once(self, player_id: int, name: str, reply: Reply) -> None:
        with _unless_dms_are_closed():
            await self._once.send(await self._dm_of(player_id), name, reply)

    async def _dm_of(self, player_id: int) -> int:
        return await open_dm(self._client, self._sender, player_id)

    def _end_prompt(self, request: Request, prompt: Challenge, reply: Reply) -> None:
        pressed = request.pressed_message
        # If the prompt itself was pressed, the reply to that press has replaced it already.
        if pressed is None or pressed.id != prompt.setter_message_id:
            self._outbox.update(ENDING_A_PROMPT, prompt.id, lambda: self._edit(prompt, reply))

    async def _edit(self, challenge: Challenge, reply: Reply) -> None:
        if challenge.setter_id is not None and challenge.setter_message_id is not None:
            with _unless_dms_are_closed():
                channel_id = await self._dm_of(challenge.setter_id)
                await self._sender.edit(channel_id, challenge.setter_message_id, reply)

    async def _remember(self, challenge: Challenge, message_id: int | None) -> None:
        if message_id is not None:
            with log_and_continue("Recording a setter's message"):
                await self._services.write(cards.record_setter_message, challenge.id, message_id)


@contextmanager
def _unless_dms_are_closed() -> Iterator[None]:
    """Discord never says when a player opens their DMs again, so such a message is dropped."""
    try:
        yield
    except Undeliverable as failure:
        if failure.code == OPENING_DMS_TOO_FAST:
            raise
