"""Sending a public follow-up to an interaction once, although such a call takes no nonce.

A call can take effect and still fail. The gateway then shows the message, so the bot looks there
before it tries again. Where it cannot view the channel it has to try again blindly, and so it
deletes a repeat if it ever sees one.
"""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar

import aiohttp
import discord
from cachetools import TTLCache

from bot.chat.delivery.fingerprints import Fingerprint
from bot.chat.delivery.retries import with_retries
from bot.chat.drawing.reply import Reply
from bot.services.clock import Clock

ATTEMPTS = 6
REPLIES_REMEMBERED, REMEMBERED_FOR = 10_000, 60

_is_unsafe_to_repeat: ContextVar[bool] = ContextVar("is_unsafe_to_repeat", default=False)


class PublicReplies:
    def __init__(self) -> None:
        self._seen: TTLCache[tuple[int, Fingerprint], int] = TTLCache(
            REPLIES_REMEMBERED, REMEMBERED_FOR
        )
        """The id of each message that was lately seen, by its interaction's id and its look."""

    def note(self, message: discord.Message) -> int | None:
        """Note one of the bot's own messages. If it is there twice, return the older one's id."""
        if message.interaction_metadata is None or message.flags.ephemeral:
            return None
        key = message.interaction_metadata.id, Fingerprint.of_message(message)
        older, newer = sorted([self._seen.get(key, message.id), message.id])
        self._seen[key] = newer
        return older if older != newer else None

    async def follow_up(
        self, interaction_id: int, reply: Reply, send: Callable[[], Awaitable[int]]
    ) -> int:
        """Call `send` until the reply has arrived, and return its id."""
        key = interaction_id, Fingerprint.of_reply(reply)

        async def attempt() -> int:
            return self._seen.get(key) or await send()

        token = _is_unsafe_to_repeat.set(True)
        try:
            # The player is waiting, so these retries sleep in real time.
            return await with_retries(attempt, Clock(), attempts=ATTEMPTS)
        finally:
            _is_unsafe_to_repeat.reset(token)


async def prevent_blind_repeat(
    _session: object, _call: object, ended: aiohttp.TraceRequestEndParams
) -> None:
    """This HTTP hook raises a follow-up's 5xx before discord.py sees it and repeats the call."""
    if _is_unsafe_to_repeat.get() and ended.response.status >= 500:
        ended.response.close()
        raise discord.DiscordServerError(ended.response, None)
