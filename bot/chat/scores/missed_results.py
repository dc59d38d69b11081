"""Recording the Wordle results that were posted while the bot was not connected."""

from contextlib import aclosing, suppress
from functools import partial

import discord

from bot.chat.delivery.failures import Undeliverable
from bot.chat.delivery.feedback import Feedback
from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.sender import Sender
from bot.chat.scores.history_pages import Readable, newest_first
from bot.chat.scores.wordle_posts import ids_of, may_hold_results, post_of
from bot.game.errors import Refusal
from bot.services.runner import Services
from bot.services.scores import missed_results

MAX_MESSAGES, MAX_THREADS = 1000, 50
"""`/server import` reads whatever is beyond these."""


class MissedResults:
    def __init__(
        self, services: Services, sender: Sender, outbox: Outbox, feedback: Feedback
    ) -> None:
        self._services = services
        self._sender = sender
        self._outbox = outbox
        self._feedback = feedback
        self._caught_up: dict[int, discord.Guild] = {}
        """discord.py makes a new `Guild` for each new connection, so an old one proves nothing."""

    def catch_up(self, guild: discord.Guild) -> None:
        self._caught_up.pop(guild.id, None)
        purpose = Purpose("Catching up on results", Priority.CARD, guild.id)
        self._outbox.update(purpose, guild.id, partial(self._read_server, guild))

    def forget(self, guild: discord.Guild) -> None:
        self._caught_up.pop(guild.id, None)

    async def note_read(self, message: discord.Message) -> None:
        """Move a channel's place on to a new message, unless older ones may still be unread."""
        if message.guild is not None and self._caught_up.get(message.guild.id) is message.guild:
            at = message.created_at.timestamp()
            await self._services.write(missed_results.mark_read, ids_of(message.channel), at)

    async def _read_server(self, guild: discord.Guild) -> None:
        refused = None
        marks = await self._services.read(missed_results.read_until, guild.id)
        for channel_id, since in marks.items():
            try:
                await self._read_channel(guild, channel_id, since)
            except Undeliverable as failure:
                refused = failure
        if refused is not None:
            raise refused
        self._caught_up[guild.id] = guild

    async def _read_channel(self, guild: discord.Guild, channel_id: int, since: float) -> None:
        threads = [each for each in guild.threads if each.parent_id == channel_id]
        places = sorted(threads, key=_last_message_at, reverse=True)[:MAX_THREADS]
        channel = guild.get_channel_or_thread(channel_id)
        behind = [
            each
            for each in (channel, *places)
            if isinstance(each, Readable) and _last_message_at(each) > since
        ]
        if not behind:
            return
        until = max(map(_last_message_at, behind))
        found = [message for each in behind for message in await self._results_in(each, since)]
        # A player's first result for a puzzle is the one that counts.
        for message in sorted(found, key=lambda each: each.id):
            with suppress(Refusal):
                if await self._services.write(missed_results.record, guild.id, post_of(message)):
                    await self._feedback.react(message, "✅")
        await self._services.write(missed_results.mark_read, [channel_id], until)

    async def _results_in(self, channel: Readable, since: float) -> list[discord.Message]:
        found, read = [], 0
        async with aclosing(newest_first(self._sender, channel)) as messages:
            async for message in messages:
                if message.created_at.timestamp() <= since:
                    break
                is_own = message.author.id == channel.guild.me.id
                if may_hold_results(message) and not (is_own or message.is_system()):
                    found.append(message)
                if (read := read + 1) == MAX_MESSAGES:
                    break
        return found


def _last_message_at(channel: Readable) -> float:
    return discord.utils.snowflake_time(channel.last_message_id or 0).timestamp()
