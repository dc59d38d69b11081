"""Turning a board into a reply, in a thread if that means drawing a picture."""

import asyncio
from collections.abc import Callable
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
    def __init__(self, tiles: TilePublisher, reads_chat: bool) -> None:
        self._tiles = tiles
        self._reads_chat = reads_chat

    async def public(self, board: Board, may_attach: bool, note: Message | None = None) -> Reply:
        tiles = self._tiles.of(board.rules.language)
        screen = partial(channel_screens.board, board, tiles, self._reads_chat, _text(note))
        return await _draw(screen, board, may_attach)

    async def private(
        self, board: Board, may_attach: bool, note: Message | None = None, draft: str = ""
    ) -> Reply:
        tiles = self._tiles.of(board.rules.language)
        return await _draw(
            partial(screens.private, board, tiles, _text(note), draft), board, may_attach
        )


def _text(note: Message | None) -> str | None:
    return None if note is None else translate(note)


async def _draw(screen: Callable[[bool], Reply], board: Board, may_attach: bool) -> Reply:
    if may_attach and RENDERERS[board.rules.name].draws_picture:
        return await asyncio.to_thread(screen, True)
    return screen(False)
