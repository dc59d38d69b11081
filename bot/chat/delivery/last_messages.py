"""Knowing whether a message is still the last one in its channel."""

import discord
from cachetools import LRUCache

CHANNELS_REMEMBERED = 20_000


class LastMessages:
    """discord.py's own `last_message_id` misses DMs, and counts messages that nobody else sees."""

    def __init__(self) -> None:
        self._ids: LRUCache[int, int] = LRUCache(CHANNELS_REMEMBERED)

    def note(self, channel_id: int, message_id: int) -> None:
        if message_id > self._ids.get(channel_id, 0):
            self._ids[channel_id] = message_id

    def is_last(self, message: discord.Message) -> bool:
        channel = message.channel
        last = self._ids.get(channel.id) or getattr(channel, "last_message_id", None)
        return last is not None and last <= message.id
