"""Answering the words that players sent in their DMs while the bot was away, or as it crashed."""

from datetime import datetime, timedelta
from functools import partial

import discord

from bot.chat.channels.recovery import WORDS_MISSED
from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.old_boards import OldBoardDeleter
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch.locales import Locales
from bot.chat.play.board_drawer import BoardDrawer
from bot.chat.scores.wordle_posts import may_hold_results
from bot.locales.translation import using_locale
from bot.model.messages import BoardMessage
from bot.services.context import Place
from bot.services.play import dm_boards
from bot.services.runner import Services

LOOKS_BACK = timedelta(days=1)
FINDING_DMS = Purpose("Finding games in DMs", Priority.REMINDER)
CHECKING_A_DM = Purpose("Checking a DM", Priority.REMINDER)


class DmRecovery:
    def __init__(
        self,
        services: Services,
        sender: Sender,
        outbox: Outbox,
        drawer: BoardDrawer,
        old_boards: OldBoardDeleter,
        locales: Locales,
    ) -> None:
        self._services = services
        self._sender = sender
        self._outbox = outbox
        self._drawer = drawer
        self._old_boards = old_boards
        self._locales = locales

    def catch_up(self, back_at: datetime) -> None:
        """Messages from after `back_at` have reached the bot, and are answered in the usual way."""

        async def find() -> None:
            oldest_id = discord.utils.time_snowflake(back_at - LOOKS_BACK)
            found = await self._services.read(dm_boards.in_play, oldest_id)
            for channel_id, player_id in found.items():
                work = partial(self._answer_last_message, channel_id, player_id, back_at)
                self._outbox.update(CHECKING_A_DM, channel_id, work)

        self._outbox.update(FINDING_DMS, None, find)

    async def _answer_last_message(
        self, channel_id: int, player_id: int, back_at: datetime
    ) -> None:
        last = next(iter(await self._sender.history(channel_id, 1)), None)
        if last is None or last.author.id != player_id or last.created_at > back_at:
            return
        if last.is_system() or may_hold_results(last):
            return
        answer = await self._services.read(dm_boards.answer_to, player_id, channel_id, last.id)
        if answer is None:
            return
        board, note = answer.board, WORDS_MISSED if answer.was_missed else None
        with using_locale(await self._locales.of_player(player_id)):
            reply = await self._drawer.private(
                board, note, may_attach=True, place=Place(channel_id, dm=True)
            )
        posted = BoardMessage(board.stage, await self._sender.post(channel_id, reply), channel_id)
        await self._old_boards.replace(board.id, posted)
