"""Turning a board into a reply, in a thread if that means drawing a picture."""

import asyncio
from functools import partial

from bot.chat.channels import game_channel as channel_screens
from bot.chat.delivery.tile_publisher import TilePublisher
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.reply import Reply
from bot.chat.play import board as screens
from bot.game.messages import Message
from bot.locales.translation import translate
from bot.services.play.boards import Board


class BoardDrawer:
    def __init__(self, tiles: TilePublisher, *, reads_chat: bool) -> None:
        self._tiles = tiles
        self._reads_chat = reads_chat

    async def public(self, board: Board, note: Message | None = None, *, may_attach: bool) -> Reply:
        tiles = self._tiles.of(board.rules.language)
        draw = partial(
            channel_screens.board, board, tiles, _text(note), reads_chat=self._reads_chat
        )
        if may_attach and RENDERERS[board.rules.name].draws_picture:
            return await asyncio.to_thread(draw, as_picture=True)
        return draw(as_picture=False)

    async def private(
        self, board: Board, note: Message | None = None, draft: str = "", *, may_attach: bool
    ) -> Reply:
        tiles = self._tiles.of(board.rules.language)
        draw = partial(screens.private, board, tiles, _text(note), draft)
        if may_attach and RENDERERS[board.rules.name].draws_picture:
            return await asyncio.to_thread(draw, as_picture=True)
        return draw(as_picture=False)


def _text(note: Message | None) -> str | None:
    return None if note is None else translate(note)
