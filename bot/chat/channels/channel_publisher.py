"""Sending a channel's shared board as a plain message, however fast the guesses come.

Each busy channel has one task. It sends the newest state of the game, so guesses that arrive
together share a board. Short notices wait in the same queue, because Discord counts them towards
the same limit of about five messages in five seconds.
"""

import asyncio
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.chat.channels import game_channel as channel_screens
from bot.chat.delivery.failures import log_and_continue
from bot.chat.delivery.old_boards import OldBoardDeleter
from bot.chat.delivery.permissions import Ability, ChannelPermissions, missing_permissions
from bot.chat.dispatch.advice import explain
from bot.chat.dispatch.locales import Locales
from bot.chat.drawing.reply import Reply
from bot.chat.drawing.text import lines
from bot.chat.play.board_drawer import BoardDrawer
from bot.game.messages import Message
from bot.locales.translation import using_locale
from bot.model.messages import BoardMessage
from bot.services.channels import rounds
from bot.services.play.boards import Board
from bot.services.play.drawing import NoSecretsLeft
from bot.services.runner import Services
from bot.tasks import BackgroundTasks

SEND_EVERY = 1.1
"""The fewest seconds between two messages in a channel."""
LONGEST_WAIT_FOR_BOARD = 3
NOTICE_STAYS = 8
NOTICES_A_MESSAGE = 5


@dataclass
class _Queue:
    changed: bool = False
    resend: bool = False
    stopped: bool = False
    note: Message | None = None
    notices: dict[str, None] = field(default_factory=dict)
    """This is an ordered set, so a notice that is repeated in a burst is sent once."""


class ChannelBoardPublisher:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        permissions: ChannelPermissions,
        drawer: BoardDrawer,
        old_boards: OldBoardDeleter,
        locales: Locales,
    ) -> None:
        self.word_lengths: dict[int, int] = {}
        """The length of each game channel's word. It tells a guess from chat during an outage."""
        self._client = client
        self._services = services
        self._permissions = permissions
        self._drawer = drawer
        self._locales = locales
        self._old_boards = old_boards
        self._queues: dict[int, _Queue] = {}
        self._sent_at: dict[int, float] = {}
        self._out_of_secrets: set[int] = set()
        self._senders = BackgroundTasks()
        self._others = BackgroundTasks()

    def refresh(
        self, channel_id: int, *, resend: bool = False, note: Message | None = None
    ) -> None:
        """Bring the channel's board up to date soon. With `resend`, send it even if it is."""
        queue = self._queue_of(channel_id)
        queue.changed = True
        queue.resend |= resend
        queue.note = note or queue.note

    def announce_stop(self, channel_id: int) -> None:
        """Tell a channel soon that it is no longer a game channel, below its last board."""
        self.refresh(channel_id)
        self._queue_of(channel_id).stopped = True

    async def show_game(self, game_id: int) -> None:
        """Bring a game's board up to date soon, if its channel can see it."""
        if channel_id := await self._services.read(rounds.channel_of_shared_game, game_id):
            self.refresh(channel_id)

    async def wait_until_sent(self, channel_id: int) -> None:
        """Wait for the channel's queue to empty. A busy one never does, so the wait is short."""
        await self._senders.wait_for(channel_id, LONGEST_WAIT_FOR_BOARD)

    def notify(self, channel_id: int, text: str) -> None:
        """Post a short notice that is deleted a few seconds later."""
        notices = self._queue_of(channel_id).notices
        if len(notices) < NOTICES_A_MESSAGE:
            notices[text] = None

    def delete_later(self, channel_id: int, message_id: int, seconds: float) -> None:
        self._others.start(self._old_boards.delete_later(channel_id, message_id, seconds))

    async def catch_up(self) -> None:
        """Send the boards and start the rounds that a restart or a failure left undone."""
        now = asyncio.get_running_loop().time()
        self._sent_at = {key: at for key, at in self._sent_at.items() if now < at + SEND_EVERY}
        for channel_id in await self._services.read(rounds.channels_behind):
            if self._client.get_channel(channel_id) is not None:
                self.refresh(channel_id)

    async def close(self) -> None:
        """Give waiting boards a moment to go out. The next start sends any that do not."""
        await self._senders.wait(2 * SEND_EVERY)
        await self._senders.cancel()
        await self._others.cancel()

    def _queue_of(self, channel_id: int) -> _Queue:
        if channel_id not in self._queues:
            self._queues[channel_id] = _Queue()
            self._senders.start(self._send_queued(channel_id), channel_id)
        return self._queues[channel_id]

    async def _send_queued(self, channel_id: int) -> None:
        queue = self._queues[channel_id]
        try:
            while queue.changed or queue.stopped or queue.notices:
                with log_and_continue("Updating a channel's board"):
                    if queue.changed:
                        await self._send_board(channel_id, queue)
                    elif queue.stopped:
                        await self._send_stop(channel_id, queue)
                    else:
                        await self._send_notices(channel_id, queue)
        finally:
            del self._queues[channel_id]

    async def _send_board(self, channel_id: int, queue: _Queue) -> None:
        await self._wait_for_turn(channel_id)
        resend, note = queue.resend, queue.note
        queue.changed, queue.resend, queue.note = False, False, None
        state = await self._services.read(rounds.state, channel_id)
        self.word_lengths.pop(channel_id, None)
        if state is None:
            return
        for ended in state.unshown_ends:
            if not await self._replace_board(channel_id, ended, None):
                return
            await self._wait_for_turn(channel_id)
        if (board := state.board) is not None:
            if board.in_game_channel:
                self.word_lengths[channel_id] = board.rules.length
            if not state.shown or (resend and (board.open or state.pause_left)):
                await self._replace_board(channel_id, board, note)
        if state.pause_left is not None and channel_id not in self._others:
            self._others.start(self._start_next_round(channel_id, state.pause_left), channel_id)

    async def _replace_board(self, channel_id: int, board: Board, note: Message | None) -> bool:
        """Post a board and delete its older message. Returns False if the bot may not post."""
        message_id = await self._post(channel_id, await self._draw(channel_id, board, note))
        if message_id is None:
            return False
        posted = BoardMessage(board.stage, message_id, channel_id)
        old = await self._old_boards.record(board.id, posted)
        self._others.start(self._old_boards.delete(old))
        return True

    async def _send_stop(self, channel_id: int, queue: _Queue) -> None:
        await self._wait_for_turn(channel_id)
        queue.stopped = False
        if not await self._services.read(rounds.is_game_channel, channel_id):
            with using_locale(await self._locale_of(channel_id)):
                await self._post(channel_id, channel_screens.stopped())

    async def _send_notices(self, channel_id: int, queue: _Queue) -> None:
        await self._wait_for_turn(channel_id)
        if queue.changed:
            return
        text, queue.notices = lines(*queue.notices), {}
        if message_id := await self._post(channel_id, Reply(text)):
            self.delete_later(channel_id, message_id, NOTICE_STAYS)

    async def _start_next_round(self, channel_id: int, delay: float) -> None:
        await self._services.clock.sleep(delay)
        with log_and_continue("Starting a round"):
            await self._start_round_or_explain(channel_id)

    async def _start_round_or_explain(self, channel_id: int) -> None:
        """If no secret is left, say so once. `catch_up` then tries again each minute."""
        try:
            await self._services.write(rounds.start_next, channel_id)
        except NoSecretsLeft as refusal:
            if channel_id not in self._out_of_secrets:
                self._out_of_secrets.add(channel_id)
                with using_locale(await self._locale_of(channel_id)):
                    await self._post(channel_id, Reply(explain(refusal)))
        else:
            self._out_of_secrets.discard(channel_id)

    async def _wait_for_turn(self, channel_id: int) -> None:
        if (sent_at := self._sent_at.get(channel_id)) is not None:
            await asyncio.sleep(sent_at + SEND_EVERY - asyncio.get_running_loop().time())

    async def _draw(self, channel_id: int, board: Board, note: Message | None) -> Reply:
        may_attach = not missing_permissions(self._client.get_channel(channel_id), Ability.ATTACH)
        with using_locale(await self._locale_of(channel_id)):
            return await self._drawer.public(board, note, may_attach=may_attach)

    async def _locale_of(self, channel_id: int) -> str:
        guild = getattr(self._client.get_channel(channel_id), "guild", None)
        return await self._locales.of_server(guild.id if guild else None)

    async def _post(self, channel_id: int, reply: Reply) -> int | None:
        # An archived thread is not in the cache.
        known: Any = self._client.get_channel(channel_id)
        channel = known or self._client.get_partial_messageable(channel_id)
        self._sent_at[channel_id] = asyncio.get_running_loop().time()
        return await self._permissions.post(channel, reply)
