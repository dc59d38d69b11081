"""Recording which message shows a board, and deleting replaced boards and passing notices.

A message that is to be deleted must never be recorded as a game's board. The database lists such a
message until it is gone, and `board_tracking` checks that list. A slow request can try to record it
even later, so this process also remembers it in `outdated`.
"""

from functools import partial

import discord
from cachetools import LRUCache

from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.outbox import ATTEMPTS, Outbox
from bot.chat.delivery.permissions import server_id_of
from bot.chat.delivery.retries import with_retries
from bot.chat.delivery.sender import Sender
from bot.model.messages import BoardMessage
from bot.services.play import board_tracking
from bot.services.runner import Services

BOARDS_REMEMBERED = 10_000
CHECKING_A_MESSAGE = "Checking a message"
"""This job looks at each of the bot's own messages that nothing has recorded in time."""


class OldBoardDeleter:
    def __init__(
        self, client: discord.Client, services: Services, sender: Sender, outbox: Outbox
    ) -> None:
        self.recorded: LRUCache[int, bool] = LRUCache(BOARDS_REMEMBERED)
        """The ids of the boards that this process has lately posted and recorded."""
        self.outdated: LRUCache[int, bool] = LRUCache(BOARDS_REMEMBERED)
        """The ids of the messages that this process has lately set out to delete."""
        self._client = client
        self._services = services
        self._sender = sender
        self._outbox = outbox

    async def replace(self, game_id: int, posted: BoardMessage, *, linger: float = 0) -> bool:
        """Record a board's new message, and delete whichever of the game's two is older.

        Returns False if it is the new message that is deleted.
        """
        if posted.message_id in self.outdated:
            return False
        self.recorded[posted.message_id] = True
        self._outbox.cancel_later(CHECKING_A_MESSAGE, posted.message_id)
        # If this were left to the job's own retry, the board would be posted a second time.
        record = partial(self._services.write, board_tracking.record, game_id, posted, linger)
        if old := await with_retries(record, self._services.clock, attempts=ATTEMPTS):
            self.delete(old.channel_id, old.message_id, after=linger)
        return posted.message_id not in self.outdated

    async def record_edit(self, game_id: int, edited: BoardMessage) -> bool:
        """Record a board that was edited in place. Returns False if its message is outdated."""
        if edited.message_id in self.outdated:
            return False
        return await self._services.write(board_tracking.record_edit, game_id, edited)

    def delete(self, channel_id: int, message_id: int, *, after: float = 0) -> None:
        async def delete() -> None:
            await self._sender.delete(channel_id, message_id)
            await self._services.write(board_tracking.forget, message_id)

        self.outdated[message_id] = True
        server_id = server_id_of(self._client, channel_id)
        purpose = Purpose("Deleting an old board", Priority.CARD, server_id)
        if after:
            self._outbox.update_later(after, purpose, message_id, delete)
        else:
            self._outbox.update(purpose, message_id, delete)

    async def delete_later(self, channel_id: int, message_id: int, seconds: float) -> None:
        await self._services.write(board_tracking.record_old, channel_id, message_id, seconds)
        self.delete(channel_id, message_id, after=seconds)

    async def delete_leftovers(self) -> None:
        """Delete the boards that a restart left behind."""
        for old in await self._services.write(board_tracking.claim_leftovers):
            self.delete(old.channel_id, old.message_id)
