"""Reactions and passing notices. They matter least, so each player and each server has a budget."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from aiolimiter import AsyncLimiter
from cachetools import LRUCache

from bot.chat.delivery.failures import Undeliverable, log_and_continue
from bot.chat.delivery.gate import Priority, Purpose, RequestGate, for_purpose
from bot.chat.delivery.old_boards import OldBoardDeleter
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.permissions import Ability
from bot.chat.delivery.sender import Sender
from bot.chat.drawing.reply import Reply
from bot.chat.drawing.text import lines

PLAYER_BUDGET, SERVER_BUDGET, BUDGET_SECONDS = 12, 60, 30
BUDGETS_REMEMBERED = 20_000
NOTICE_EVERY, NOTICE_STAYS = 3, 8
"""These are in seconds. Notices share a channel's limit of five messages in five seconds."""
NOTICES_A_MESSAGE = 5
BLOCKED_BY_AUTHOR, BLOCK_REMEMBERED = 90001, 3600


class Feedback:
    def __init__(
        self, gate: RequestGate, sender: Sender, outbox: Outbox, old_boards: OldBoardDeleter
    ) -> None:
        self._gate = gate
        self._sender = sender
        self._outbox = outbox
        self._old_boards = old_boards
        self._budgets: LRUCache[int, AsyncLimiter] = LRUCache(BUDGETS_REMEMBERED)
        self._notices: dict[int, dict[str, None]] = {}
        """Each channel's are an ordered set, so one that is repeated in a burst is sent once."""

    async def spend(self, message: discord.Message) -> bool:
        """Take one answer to this message from the budgets. Returns False if it must be dropped."""
        budgets = [self._budget(message.author.id, PLAYER_BUDGET)]
        if message.guild is not None:
            budgets.append(self._budget(message.guild.id, SERVER_BUDGET))
        if self._gate.is_busy or not all(each.has_capacity() for each in budgets):
            return False
        for each in budgets:
            await each.acquire()
        return True

    async def react(self, message: discord.Message, emoji: str) -> bool:
        """Returns whether the reaction was added."""
        if not (self._may_react(message) and await self.spend(message)):
            return False

        async def add() -> bool:
            try:
                await message.add_reaction(emoji)
            except discord.Forbidden as error:
                if error.code != BLOCKED_BY_AUTHOR:
                    raise
                # One player who has blocked the bot must not stop its reactions for everyone.
                self._sender.pauses.begin(message.author.id, Ability.REACT, BLOCK_REMEMBERED)
                return False
            return True

        return bool(await self._change_reaction(message, add))

    async def remove_reaction(self, message: discord.Message, emoji: str) -> None:
        """Take the bot's own reaction off a message in a server."""
        if (server := message.guild) and self._may_react(message) and await self.spend(message):
            await self._change_reaction(message, lambda: message.remove_reaction(emoji, server.me))

    async def notify(self, message: discord.Message, text: str) -> None:
        """Answer a message in a server with a short notice that is deleted a few seconds later."""
        channel_id, purpose = message.channel.id, _purpose("Posting a notice", message)
        if not (self._sender.may(channel_id, Ability.POST) and await self.spend(message)):
            return
        if len(waiting := self._notices.setdefault(channel_id, {})) < NOTICES_A_MESSAGE:
            waiting[text] = None

        async def post() -> None:
            if notices := self._notices.pop(channel_id, None):
                message_id = await self._sender.post(channel_id, Reply(lines(*notices)))
                await self._old_boards.delete_later(channel_id, message_id, NOTICE_STAYS)

        self._outbox.update(purpose, channel_id, post, every=NOTICE_EVERY)

    async def _change_reaction(
        self, message: discord.Message, change: Callable[[], Awaitable[bool | None]]
    ) -> bool | None:
        with (
            for_purpose(_purpose("Reacting", message)),
            log_and_continue("Reacting"),
            suppress(Undeliverable, discord.NotFound),
        ):
            return await self._sender.call(change, message.channel.id, Ability.REACT)
        return None

    def _may_react(self, message: discord.Message) -> bool:
        is_blocked = self._sender.pauses.seconds_left(message.author.id, Ability.REACT)
        return not is_blocked and self._sender.may(message.channel.id, Ability.REACT)

    def _budget(self, owner_id: int, size: int) -> AsyncLimiter:
        if (budget := self._budgets.get(owner_id)) is None:
            budget = self._budgets[owner_id] = AsyncLimiter(size, BUDGET_SECONDS)
        return budget


def _purpose(name: str, message: discord.Message) -> Purpose:
    server_id = message.guild.id if message.guild else None
    return Purpose(name, Priority.FEEDBACK, server_id, message.channel.id)
