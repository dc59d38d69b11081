"""Opening the guess form with the board so far in it, as the form hides the board itself."""

import asyncio
from dataclasses import replace

from bot.chat.delivery.tile_publisher import TilePublisher
from bot.chat.dispatch.interaction_request import InteractionRequest
from bot.chat.drawing.renderers.theme import ThemeRenderer, TileSet
from bot.chat.drawing.reply import Form
from bot.chat.play import board_description, board_style
from bot.game.errors import Refusal
from bot.services.play import lookup
from bot.services.play.boards import Board
from bot.storage.errors import DatabaseUnavailable

LONGEST_READ = 1.2
"""Seconds to wait for the board. A form must be the first response, within three seconds."""


async def open_with_board(
    request: InteractionRequest, form: Form, game_id: int, tiles: TilePublisher
) -> None:
    """If the board cannot be shown, the form opens without it. Its submission then says why."""
    # Discord takes no form after a deferral.
    request.cancel_deferral()
    board = await _read_in_time(request, game_id)
    if board is not None and board.open:
        form = replace(form, text=board_so_far(board, tiles.of(board.rules.language)))
    await request.open_form(form)


def board_so_far(board: Board, tiles: TileSet) -> str:
    theme = ThemeRenderer(board.theme, tiles, board.rules.language)
    return board_description.in_form(board, board_style.choose(board, theme))


async def _read_in_time(request: InteractionRequest, game_id: int) -> Board | None:
    try:
        async with asyncio.timeout(LONGEST_READ):
            return await request.read(lookup.view_board, game_id)
    except (TimeoutError, DatabaseUnavailable, Refusal):
        return None
