"""Showing boards, so that a channel holds one live board of a game and no pile of old ones."""

from contextlib import suppress

import discord

from bot.services import boards, play
from bot.services.boards import Board
from bot.services.play import Choice, Started
from bot.storage.whereabouts import Posted
from bot.ui.actions import Action
from bot.ui.call import Call
from bot.ui.card_keeper import CardKeeper
from bot.ui.outages import survived
from bot.ui.screens import board as screens
from bot.ui.tiles import Tiles


class BoardKeeper:
    def __init__(self, client: discord.Client, tiles: Tiles, cards: CardKeeper) -> None:
        self._client = client
        self._tiles = tiles
        self._cards = cards

    async def show(self, call: Call, board: Board, note: str | None = None) -> None:
        """Show a shared game to its channel, and any other game to its player alone."""
        try:
            if board.shared or call.actor.place.dm:
                await self._post(call, board, note)
            else:
                await self.show_privately(call, board, note)
        finally:
            if board.origin is not None and not (board.open and board.rows):
                await self._cards.settle(board.origin.id, call)

    async def start(self, call: Call, started: Started) -> None:
        await self.show(
            call, started.board, None if started.new else "A game is already open here."
        )

    async def show_or_ask(self, call: Call, outcome: Board | Choice) -> None:
        """Show the board that a guess led to, or ask which game the guess was for."""
        if isinstance(outcome, Board):
            await self.show(call, outcome)
        else:
            held = call.actor.event_id
            await call.tell(screens.which(outcome, lambda game: Action.GUESS_HELD.id(game, held)))

    async def meant(self, call: Call, action: Action) -> int | None:
        """The game that a command means. If two could be, ask with buttons for `action`."""
        found = await call.ask(play.find)
        if isinstance(found, Choice):
            await call.tell(screens.which(found, action.id))
            return None
        return found

    async def show_privately(
        self, call: Call, board: Board, note: str | None = None, draft: str = ""
    ) -> None:
        await call.replace(screens.private(board, self._tiles.ready, note, draft))

    async def _post(self, call: Call, board: Board, note: str | None) -> None:
        if board.shared and call.on_private_message:
            await self.show_privately(call, board)
        draw = screens.public if board.shared else screens.private
        message_id = await call.post(draw(board, self._tiles.ready, note))
        if message_id is not None:
            with survived("Tidying a board"):
                await self._tidy(call, board, message_id)

    async def _tidy(self, call: Call, board: Board, message_id: int) -> None:
        """The database says which of two boards is the older, whichever reply came first."""
        posted = Posted(board.stage, message_id, call.actor.place.channel_id)
        old = await call.services.write(boards.keep_latest, board.id, posted)
        if old is not None and call.actor.place.visible:
            with suppress(discord.NotFound):
                await self._client.http.delete_message(old.channel_id, old.message_id)
