"""Sending boards, and deleting old ones so that a channel shows one board for each game."""

from contextlib import suppress

import discord

from bot.services.play import boards, game_choice
from bot.services.play.boards import Board
from bot.services.play.game_choice import GameChoice
from bot.services.play.start import Started
from bot.storage.queries.board_messages import BoardMessage
from bot.ui.dispatch.actions import Action
from bot.ui.dispatch.request import Request
from bot.ui.failures import log_and_continue
from bot.ui.publishers.cards import CardPublisher
from bot.ui.publishers.tiles import TilePublisher
from bot.ui.screens import board as screens
from bot.ui.screens import game_choice as choice_screens


class BoardPublisher:
    def __init__(self, client: discord.Client, tiles: TilePublisher, cards: CardPublisher) -> None:
        self._client = client
        self._tiles = tiles
        self._cards = cards

    async def show(self, request: Request, board: Board, note: str | None = None) -> None:
        """Show a shared game to its channel, and any other game to its player alone."""
        try:
            if board.shared or request.actor.place.dm:
                await self._post(request, board, note)
            else:
                await self.show_privately(request, board, note)
        finally:
            if board.challenge is not None and not (board.open and board.rows):
                await self._cards.sync_with_par(board.challenge.id, request)

    async def start(self, request: Request, started: Started) -> None:
        await self.show(
            request, started.board, None if started.new else "A game is already open here."
        )

    async def show_or_ask(self, request: Request, outcome: Board | GameChoice) -> None:
        """Show the board that a guess led to, or ask which game the guess was for."""
        if isinstance(outcome, Board):
            await self.show(request, outcome)
        else:
            question = choice_screens.ask_about_word(outcome, request.actor.event_id)
            await request.reply_privately(question)

    async def find_game_or_ask(self, request: Request, action: Action) -> int | None:
        """Return the id of the game that a command means.

        If that is in doubt, ask the player with buttons for `action`, and return None.
        """
        found = await request.services.write(game_choice.find_game, request.actor)
        if isinstance(found, GameChoice):
            await request.reply_privately(choice_screens.ask_about_command(found, action))
            return None
        return found

    async def show_privately(
        self, request: Request, board: Board, note: str | None = None, draft: str = ""
    ) -> None:
        await request.edit_or_reply_privately(
            screens.private(board, self._tiles.ready, note, draft)
        )

    async def _post(self, request: Request, board: Board, note: str | None) -> None:
        if board.shared and request.can_edit_private_message:
            await self.show_privately(request, board)
        draw = screens.public if board.shared else screens.private
        message_id = await request.reply_publicly(draw(board, self._tiles.ready, note))
        if message_id is not None:
            with log_and_continue("Deleting an old board"):
                await self._delete_older(request, board, message_id)

    async def _delete_older(self, request: Request, board: Board, message_id: int) -> None:
        """Delete the older of two boards. The database decides, as replies arrive in any order."""
        posted = BoardMessage(board.stage, message_id, request.actor.place.channel_id)
        old = await request.services.write(boards.record_board_message, board.id, posted)
        if old is not None and request.actor.place.visible:
            with suppress(discord.NotFound):
                channel = self._client.get_partial_messageable(old.channel_id)
                await channel.get_partial_message(old.message_id).delete()
