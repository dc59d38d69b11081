"""Turning a board into a reply, in a thread if that means drawing a picture."""

import asyncio
from functools import partial

from bot.chat.channels import game_channel as channel_screens
from bot.chat.delivery.tile_publisher import TilePublisher
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.reply import Reply
from bot.chat.drawing.text import lines
from bot.chat.help import ways_to_guess
from bot.chat.help.ways_to_guess import WayToGuess
from bot.chat.play import board as screens
from bot.game.messages import Message
from bot.locales.translation import translate
from bot.services.context import Place
from bot.services.play.boards import Board


class BoardDrawer:
    def __init__(self, tiles: TilePublisher, *, reads_chat: bool) -> None:
        self._tiles = tiles
        self._reads_chat = reads_chat

    async def public(
        self,
        board: Board,
        note: Message | None = None,
        *,
        may_attach: bool,
        place: Place | None = None,
    ) -> Reply:
        """`place` is where a request came from. With none, the bot posts the board by itself."""
        tiles = self._tiles.of(board.rules.language)
        way = ways_to_guess.in_channel(
            is_game_channel=board.in_game_channel, reads_chat=self._reads_chat
        )
        if place is not None and not place.reachable:
            way = WayToGuess.COMMAND
        draw = partial(channel_screens.board, board, tiles, _text(note), way)
        if may_attach and RENDERERS[board.rules.name].draws_picture:
            return await asyncio.to_thread(draw, as_picture=True)
        return draw(as_picture=False)

    async def private(
        self,
        board: Board,
        note: Message | None = None,
        draft: str = "",
        *,
        may_attach: bool,
        place: Place,
    ) -> Reply:
        tiles = self._tiles.of(board.rules.language)
        text = _text(note)
        if board.open and not board.rows:
            # A word that is typed in a server is public, so a private board never suggests that.
            way = WayToGuess.TYPE_IN_DM if place.dm else WayToGuess.COMMAND
            text = lines(text, f"-# {ways_to_guess.describe(way)}")
        draw = partial(screens.private, board, tiles, text, draft)
        if may_attach and RENDERERS[board.rules.name].draws_picture:
            return await asyncio.to_thread(draw, as_picture=True)
        return draw(as_picture=False)


def _text(note: Message | None) -> str | None:
    return None if note is None else translate(note)
