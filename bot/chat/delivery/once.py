"""Sending a message exactly once, even if the bot crashes or Discord's answer is lost.

The caller keeps the message due until `send` returns, and so repeats a call that was interrupted.
For a few minutes, Discord drops a repeat that has the same nonce. After that, only the channel's
history can say whether the first attempt arrived.
"""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime

import aiohttp
import discord

from bot.chat.delivery.failures import Undeliverable, is_permanent_failure
from bot.chat.delivery.fingerprints import Fingerprint
from bot.chat.delivery.permissions import Ability, abilities_for
from bot.chat.delivery.sender import Sender
from bot.chat.drawing.mentions import without_mentions
from bot.chat.drawing.reply import Reply
from bot.services import deliveries
from bot.services.runner import Services

NONCE_LASTS = 120
"""Discord promises to remember a nonce for "a few minutes", so the bot relies on two."""
CLOCK_ERROR = 60
MESSAGES_SEARCHED = 1000


class OnceSender:
    def __init__(self, client: discord.Client, services: Services, sender: Sender) -> None:
        self._client = client
        self._services = services
        self._sender = sender

    async def send(self, channel_id: int, name: str, reply: Reply) -> int | None:
        """Send the message that `name` stands for, and return its id.

        This returns None if an earlier attempt may be buried under too many messages to find.
        """
        message = await self._send(channel_id, name, reply)
        return message.id if message else None

    async def send_card(self, channel_id: int, name: str, reply: Reply) -> int | None:
        """Like `send`, for a message that may have changed since an earlier attempt arrived."""
        message = await self._send(channel_id, name, reply)
        if message and not (self._is_copy(message, reply) and _has_description_of(message, reply)):
            await self._sender.edit(channel_id, message.id, reply)
        return message.id if message else None

    async def send_as_reply(
        self, channel_id: int, name: str, reply: Reply, send: Callable[[Reply], Awaitable[object]]
    ) -> None:
        """Send the message as an interaction's reply. That has no nonce, so see `has_arrived`."""
        if await self.has_arrived(channel_id, name, reply):
            return
        nonce = _nonce(channel_id, name)
        tried_at = await self._services.write(deliveries.begin, nonce)
        try:
            await send(reply)
        except discord.HTTPException as error:
            if tried_at is None and is_permanent_failure(error):
                await self._services.write(deliveries.forget, nonce)
            raise

    async def has_arrived(self, channel_id: int, name: str, reply: Reply) -> bool:
        """Whether the history shows an earlier attempt. Ask this if one may have been a reply."""
        tried_at = await self._services.read(deliveries.tried_at, _nonce(channel_id, name))
        if tried_at is not None and self._client.get_channel(channel_id) is not None:
            with suppress(Undeliverable):
                since = await self._history_since(channel_id, tried_at)
                return any(self._is_copy(each, reply) for each in since)
        return False

    async def _send(self, channel_id: int, name: str, reply: Reply) -> discord.Message | None:
        nonce = _nonce(channel_id, name)
        return await self._sender.call(
            lambda: self._attempt(channel_id, nonce, reply),
            channel_id,
            Ability.POST,
            also_needs=abilities_for(reply),
        )

    async def _attempt(self, channel_id: int, nonce: str, reply: Reply) -> discord.Message | None:
        tried_at = await self._services.write(deliveries.begin, nonce)
        if tried_at is not None and abs(self._services.now() - tried_at) >= NONCE_LASTS:
            since = await self._history_since(channel_id, tried_at)
            if found := next((each for each in since if self._is_copy(each, reply)), None):
                return found
            if len(since) == MESSAGES_SEARCHED:
                await self._sender.record_failure(channel_id, "it may already have been sent")
                return None
            await self._services.write(deliveries.forget, nonce)
            tried_at = await self._services.write(deliveries.begin, nonce)
        channel = self._client.get_partial_messageable(channel_id)
        linked = self._sender.mentions.added_to(reply)
        try:
            return await channel.send(**linked.to_send(), nonce=nonce)
        except (aiohttp.ClientConnectorError, discord.HTTPException) as error:
            never_left = isinstance(error, aiohttp.ClientConnectorError)
            if tried_at is None and (never_left or is_permanent_failure(error)):
                await self._services.write(deliveries.forget, nonce)
            raise

    async def _history_since(self, channel_id: int, tried_at: float) -> list[discord.Message]:
        after = datetime.fromtimestamp(tried_at - CLOCK_ERROR, UTC)
        return await self._sender.history(channel_id, MESSAGES_SEARCHED, after)

    def _is_copy(self, message: discord.Message, reply: Reply) -> bool:
        is_ours = message.author == self._client.user
        return is_ours and Fingerprint.of_message(message) == Fingerprint.of_reply(reply)


def _has_description_of(message: discord.Message, reply: Reply) -> bool:
    wanted = without_mentions((reply.embed.description if reply.embed else None) or "")
    return all(without_mentions(each.description or "") == wanted for each in message.embeds)


def _nonce(channel_id: int, name: str) -> str:
    return hashlib.blake2b(f"{channel_id} {name}".encode(), digest_size=12).hexdigest()
