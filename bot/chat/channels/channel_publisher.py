"""Keeping a channel's shared board current, and starting the rounds of a game channel.

The board goes out as a plain message. Guesses that arrive together share one.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import discord
from cachetools import LRUCache

from bot.chat.channels import game_channel as channel_screens
from bot.chat.delivery.gate import Priority, Purpose, current_purpose
from bot.chat.delivery.old_boards import OldBoardDeleter
from bot.chat.delivery.once import OnceSender
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.permissions import Ability, server_id_of
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch.advice import explain
from bot.chat.dispatch.locales import Locales
from bot.chat.drawing.reply import Reply
from bot.chat.play.board_drawer import BoardDrawer
from bot.game.messages import Message
from bot.locales.translation import using_locale
from bot.model.messages import BoardMessage
from bot.services.channels import rounds
from bot.services.channels.rounds import ChannelState
from bot.services.play.boards import Board
from bot.services.play.drawing import NoSecretsLeft
from bot.services.runner import Services

POSTING_A_BOARD = "Posting a board"
SEND_EVERY = 1.1
"""The fewest seconds between two boards. A channel takes about five messages in five seconds."""
LONGEST_WAIT_FOR_BOARD = 3
OLD_BOARD_STAYS = 60
"""Without Message Content, players reply to the board, and deleting it would drop their reply."""
DELETIONS_REMEMBERED = REPLIES_REMEMBERED = 5000


@dataclass(frozen=True)
class _Extras:
    """What a channel is to be sent, beyond what the database says."""

    resend: bool = False
    note: Message | None = None


class ChannelBoardPublisher:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        sender: Sender,
        outbox: Outbox,
        drawer: BoardDrawer,
        old_boards: OldBoardDeleter,
        locales: Locales,
    ) -> None:
        self.deleted: LRUCache[int, bool] = LRUCache(DELETIONS_REMEMBERED)
        """The ids of deleted messages. A board can be deleted before it has been recorded."""
        self.is_being_answered: Callable[[int], bool] = lambda _game_id: False
        """Whether a request has just changed this game. `show_game` is called afterwards."""
        self._client = client
        self._services = services
        self._sender = sender
        self._outbox = outbox
        self._drawer = drawer
        self._locales = locales
        self._old_boards = old_boards
        self._once = OnceSender(client, services, sender)
        self._extras: dict[int, _Extras] = {}
        self._shown_by_replies: LRUCache[int, int] = LRUCache(REPLIES_REMEMBERED)
        """The stage of the last board that went out as a reply, by its game's id."""
        self._held_back: dict[int, int] = {}
        """The channels that wait for a reply to show a game, by that game's id."""
        self._out_of_secrets: set[int] = set()

    def refresh(
        self,
        channel_id: int,
        *,
        resend: bool = False,
        note: Message | None = None,
        server_id: int | None = None,
    ) -> None:
        """Bring the channel's board up to date soon. With `resend`, send it even if it is."""
        if resend:
            waiting = self._extras.get(channel_id, _Extras())
            self._extras[channel_id] = replace(waiting, resend=True, note=note or waiting.note)
        purpose = self._purpose(POSTING_A_BOARD, channel_id)
        # An archived thread is not cached, so only the caller can name its server.
        purpose = purpose._replace(server_id=purpose.server_id or server_id)
        self._outbox.update(
            purpose, channel_id, partial(self._send_next, channel_id), every=SEND_EVERY
        )

    def note_reply(self, board: Board) -> None:
        """A reply has shown this board. A game channel still has its next round to see to."""
        if not board.in_game_channel:
            self._shown_by_replies[board.id] = board.stage

    async def show_game(self, game_id: int, stage: int) -> None:
        """Bring a shared game's board up to date soon, if no reply has done so."""
        if (channel_id := self._held_back.pop(game_id, None)) is not None:
            self.refresh(channel_id)
        if self._shown_by_replies.get(game_id, -1) >= stage:
            return
        if place := await self._services.read(rounds.place_of_shared_game, game_id):
            server_id, channel_id = place
            if self._services.coordinator.is_responsible_for(server_id):
                self.refresh(channel_id, server_id=server_id)

    async def note_deleted(self, channel_id: int, message_id: int) -> None:
        self.deleted[message_id] = True
        if message_id in self._old_boards.outdated:
            return
        if await self._services.read(rounds.is_live_board, channel_id, message_id):
            self.refresh(channel_id)

    async def wait_until_sent(self, channel_id: int) -> None:
        """A busy channel always has a board waiting, so the wait is short."""
        await self._outbox.wait_for(POSTING_A_BOARD, channel_id, LONGEST_WAIT_FOR_BOARD)

    async def catch_up(self) -> None:
        """Send the boards and start the rounds that a restart or a failure left undone."""
        for channel_id in await self._services.read(rounds.channels_behind):
            if self._client.get_channel(channel_id) is not None:
                self.refresh(channel_id)

    async def _send_next(self, channel_id: int) -> bool:
        """Send the first message that the channel lacks. Returns False if it lacks none."""
        extras = self._extras.get(channel_id, _Extras())
        state = await self._services.read(rounds.state, channel_id)
        if _behind_replies(state):
            # A read can see a move before it is announced. A write comes after the announcement.
            state = await self._services.write(rounds.state, channel_id)
        for board in _behind_replies(state):
            if self.is_being_answered(board.id):
                # The reply is about to show this board, so posting it here would double it.
                self._held_back[board.id] = channel_id
                return False
        if state is not None and state.pause_left is not None:
            purpose = self._purpose("Starting a round", channel_id)
            work = partial(self._start_round, channel_id)
            self._outbox.update_later(state.pause_left, purpose, channel_id, work)

        if state is not None and state.unshown_ends:
            await self._replace_board(channel_id, state.unshown_ends[0], None)
        elif state is not None and state.board is not None and self._is_due(state, extras):
            await self._replace_board(channel_id, state.board, extras.note)
            self._forget_extras(channel_id, extras)
        else:
            self._forget_extras(channel_id, extras)
            return await self._announce_stop(channel_id)
        self.refresh(channel_id)
        return True

    def _is_due(self, state: ChannelState, extras: _Extras) -> bool:
        may_resend = state.board is not None and (state.board.open or bool(state.pause_left))
        was_deleted = state.live_message_id in self.deleted
        return not state.shown or was_deleted or (extras.resend and may_resend)

    def _forget_extras(self, channel_id: int, done: _Extras) -> None:
        """Forget what has been sent, unless more was asked for in the meantime."""
        if self._extras.get(channel_id) is done:
            del self._extras[channel_id]

    async def _announce_stop(self, channel_id: int) -> bool:
        """Say that this is no longer a game channel. Returns False if that is not due."""
        if (stopped_at := await self._services.read(rounds.untold_stop, channel_id)) is None:
            return False
        with using_locale(await self._locale_of(channel_id)):
            await self._once.send(channel_id, f"stop {stopped_at}", channel_screens.stopped())
        await self._services.write(rounds.mark_stop_told, channel_id, stopped_at)
        return True

    async def _replace_board(self, channel_id: int, board: Board, note: Message | None) -> None:
        may_attach = self._sender.may(channel_id, Ability.ATTACH)
        with using_locale(await self._locale_of(channel_id)):
            reply = await self._drawer.public(board, note, may_attach=may_attach)
        posted = BoardMessage(board.stage, await self._sender.post(channel_id, reply), channel_id)
        is_replied_to = board.in_game_channel and not self._client.intents.message_content
        linger = OLD_BOARD_STAYS if is_replied_to and board.open else 0
        await self._old_boards.replace(board.id, posted, linger=linger)

    async def _start_round(self, channel_id: int) -> None:
        """If no secret is left, say so once. `catch_up` then tries again each minute."""
        try:
            await self._services.write(rounds.start_next, channel_id)
        except NoSecretsLeft as refusal:
            if channel_id not in self._out_of_secrets:
                with using_locale(await self._locale_of(channel_id)):
                    await self._sender.post(channel_id, Reply(explain(refusal)))
                self._out_of_secrets.add(channel_id)
        else:
            self._out_of_secrets.discard(channel_id)

    def _purpose(self, name: str, channel_id: int) -> Purpose:
        return Purpose(name, Priority.BOARD, server_id_of(self._client, channel_id), channel_id)

    async def _locale_of(self, channel_id: int) -> str:
        """An archived thread is not cached, but the job that sends its board knows the server."""
        server_id = server_id_of(self._client, channel_id) or current_purpose.get().server_id
        return await self._locales.of_server(server_id)


def _behind_replies(state: ChannelState | None) -> list[Board]:
    """Return the boards that are behind, if this is a channel where replies usually show them."""
    if state is None or state.board is None or state.board.in_game_channel:
        return []
    return [*state.unshown_ends, *([] if state.shown else [state.board])]
