"""Sending a message exactly once, even if the bot crashes or Discord's answer is lost.

The caller keeps the message due until `send` returns, and so repeats a call that was interrupted.
For a few minutes, Discord drops a repeat that has the same nonce. After that, only the channel's
history can say whether the first attempt arrived.
"""

import hashlib
import logging
from datetime import UTC, datetime

import aiohttp
import discord

from bot.chat.delivery.failures import describe_failure, is_permanent_failure
from bot.chat.delivery.permissions import Ability, missing_permissions
from bot.chat.drawing.reply import Reply, custom_ids_of
from bot.services import deliveries
from bot.services.runner import Services

NONCE_LASTS = 120
"""Discord promises to remember a nonce for "a few minutes", so the bot relies on two."""
CLOCK_ERROR = 60
MESSAGES_SEARCHED = 100

log = logging.getLogger(__name__)


class OnceSender:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services

    async def send(self, channel_id: int, name: str, reply: Reply) -> int | None:
        """Send the message that `name` stands for, and return its id.

        This returns None if the message cannot be sent, or if sending it might double it. It raises
        only if another try is worthwhile.
        """
        nonce = hashlib.blake2b(f"{channel_id} {name}".encode(), digest_size=12).hexdigest()
        channel = self._client.get_partial_messageable(channel_id)
        tried_at = await self._services.write(deliveries.begin, nonce)
        try:
            if tried_at is not None and abs(self._services.now() - tried_at) >= NONCE_LASTS:
                since = await self._messages_since(channel, tried_at)
                if since is None:
                    return None
                if found := next((each for each in since if self._is(each, reply)), None):
                    return found.id
                if len(since) == MESSAGES_SEARCHED:
                    return None
                await self._services.write(deliveries.forget, nonce)
                tried_at = await self._services.write(deliveries.begin, nonce)
            return (await channel.send(**reply.to_send(), nonce=nonce)).id
        except aiohttp.ClientConnectorError:
            if tried_at is None:
                await self._services.write(deliveries.forget, nonce)
            raise
        except discord.HTTPException as error:
            if not is_permanent_failure(error):
                raise
            log.warning("A message was dropped: %s", describe_failure(error))
            return None

    async def _messages_since(
        self, channel: discord.PartialMessageable, moment: float
    ) -> list[discord.Message] | None:
        """Without Read Message History, Discord would answer with an empty list, so return None."""
        if missing_permissions(self._client.get_channel(channel.id), Ability.READ_HISTORY):
            return None
        after = datetime.fromtimestamp(moment - CLOCK_ERROR, UTC)
        return [each async for each in channel.history(after=after, limit=MESSAGES_SEARCHED)]

    def _is(self, message: discord.Message, reply: Reply) -> bool:
        """A card's description may have changed since it was sent, so only its title counts."""
        return (
            message.author == self._client.user
            and message.content == (reply.text or "")
            and [each.title for each in message.embeds]
            == ([reply.embed.title] if reply.embed else [])
            and custom_ids_of(message) == [each.custom_id for each in reply.buttons]
        )
