"""The steps that the cards of challenges, matches and homework share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from weakref import WeakValueDictionary

import discord

from bot.chat.delivery.once import OnceSender
from bot.chat.delivery.permissions import POST_EMBEDS
from bot.chat.delivery.sender import Sender
from bot.chat.drawing.reply import Reply
from bot.services.runner import Services

LONGEST_WAIT_FOR_TURN = 2


class CardSender:
    def __init__(
        self, kind: str, client: discord.Client, services: Services, sender: Sender
    ) -> None:
        """A card is known by its `kind` and by a `number`, which is the id of what it shows."""
        self._kind = kind
        self._client = client
        self._coordinator = services.coordinator
        self._sender = sender
        self._once = OnceSender(client, services, sender)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._request_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, number: int) -> AsyncIterator[None]:
        """One task of one process loads and sends a card, so an old state never follows a newer."""
        lock = self._locks.setdefault(number, asyncio.Lock())
        async with lock, self._coordinator.lease(f"{self._kind} {number}"):
            yield

    @asynccontextmanager
    async def turn_for_request(self, number: int) -> AsyncIterator[None]:
        """A request goes ahead without its turn, rather than wait while a job keeps retrying.

        It always waits for other requests, which would otherwise each reply with the same message.
        """
        async with self._request_locks.setdefault(number, asyncio.Lock()), AsyncExitStack() as held:
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_WAIT_FOR_TURN):
                    await held.enter_async_context(self.turn(number))
            yield

    def is_being_sent(self, number: int) -> bool:
        """If so, that edit may reach Discord before or after one that is made out of turn."""
        lock = self._locks.get(number)
        return lock is not None and lock.locked()

    def is_within_reach(self, channel_id: int) -> bool:
        is_known = self._client.get_channel(channel_id) is not None
        return is_known and self._sender.may(channel_id, POST_EMBEDS)

    async def edit_or_post(
        self, number: int, channel_id: int, card_id: int | None, reply: Reply, *, may_post: bool
    ) -> int | None:
        """Edit the card. If there is none or it was deleted, post one and return its id."""
        if card_id is not None and await self._sender.edit(channel_id, card_id, reply):
            return None
        if not may_post:
            return None
        name = f"{self._kind} {number}" + (f" after {card_id}" if card_id else "")
        return await self._once.send_card(channel_id, name, reply)
