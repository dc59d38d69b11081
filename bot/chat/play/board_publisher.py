"""Sending boards, so that a channel shows one board for each game and that board is current."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.chat.challenges.card_publisher import CardPublisher
from bot.chat.channels import game_channel as channel_screens
from bot.chat.channels.channel_publisher import ChannelBoardPublisher
from bot.chat.delivery.failures import log_and_continue
from bot.chat.delivery.last_messages import LastMessages
from bot.chat.delivery.old_boards import OldBoardDeleter
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.request import Request
from bot.chat.drawing.renderers.theme import Theme
from bot.chat.drawing.reply import Reply, custom_ids_of
from bot.chat.lists import homework as homework_screens
from bot.chat.page.links import PageLinks
from bot.chat.play import game_choice as choice_screens
from bot.chat.play.board_drawer import BoardDrawer
from bot.game.errors import Refusal
from bot.game.messages import Message
from bot.locales.translation import using_locale
from bot.model.messages import BoardMessage
from bot.services.homework import progress
from bot.services.homework.progress import Report
from bot.services.play import game_choice, lookup
from bot.services.play.boards import Board
from bot.services.play.game_choice import GameChoice
from bot.services.play.start import Started


class BoardPublisher:
    def __init__(
        self,
        drawer: BoardDrawer,
        cards: CardPublisher,
        old_boards: OldBoardDeleter,
        channel_boards: ChannelBoardPublisher,
        links: PageLinks,
    ) -> None:
        self._links = links
        self.last_messages = LastMessages()
        self._old_boards = old_boards
        self._channel_boards = channel_boards
        self._drawer = drawer
        self._cards = cards

    async def show(self, request: Request, board: Board, note: Message | None = None) -> None:
        """Show a shared game to its channel, and any other game to its player alone."""
        try:
            if board.shared or request.actor.place.dm:
                await self._post(request, board, note)
            else:
                await self.show_privately(request, board, note)
        finally:
            if board.challenge and not board.match and not (board.open and board.rows):
                await self._cards.reply_if_unreachable(request, board.challenge.id)
        if board.homework is not None and not board.open:
            following = await request.read(progress.current, board.homework.assignment_id)
            await self.show_homework(request, following)

    async def show_homework(self, request: Request, state: Board | Report) -> None:
        """Show the word that the player has come to, or how their homework went."""
        if isinstance(state, Board):
            await self.show(request, state)
        else:
            await request.reply_privately(homework_screens.report(state))

    async def start(self, request: Request, started: Started) -> None:
        if started.board.in_game_channel and started.other_rules:
            await request.reply_privately(channel_screens.has_own_rules())
        await self.show(request, started.board, choice_screens.already_open(started))

    async def show_guess(self, request: Request, board: Board) -> None:
        """The public board has the standard theme, so a player with another also gets a copy.

        The copy comes last, because on a phone a board below it would push it off the screen.
        """
        await self.show(request, board)
        if board.shared and board.theme != Theme.STANDARD:
            await self._channel_boards.wait_until_sent(request.channel_id)
            await self.show_privately(request, board)

    async def show_or_ask(self, request: Request, outcome: Board | GameChoice) -> None:
        """Show the board that a guess led to, or ask which game the guess was for."""
        if isinstance(outcome, Board):
            await self.show_guess(request, outcome)
        else:
            question = choice_screens.ask_about_word(outcome, request.actor.request_id)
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
        self, request: Request, board: Board, note: Message | None = None, draft: str = ""
    ) -> None:
        await request.edit_or_reply_privately(await self._draw_private(request, board, note, draft))

    async def catch_up(self, request: Request, game_id: int, draft: str = "") -> None:
        """If the player pressed a private board that has fallen behind its game, redraw it."""
        pressed = request.pressed_message
        if not (pressed and request.can_edit_private_message and _shows(pressed, game_id)):
            return
        with log_and_continue("Updating a private board"), suppress(Refusal):
            board = await request.read(lookup.view_board, game_id)
            reply = await self._draw_private(request, board, None, draft)
            if reply.embed and reply.embed.description != pressed.embeds[0].description:
                await request.edit_pressed_message(reply)

    @asynccontextmanager
    async def catching_up(
        self, request: Request, game_id: int, draft: str = ""
    ) -> AsyncIterator[None]:
        """A refused guess redraws the private board too, since a stale board may be its cause."""
        try:
            yield
        except Refusal:
            await self.catch_up(request, game_id, draft)
            raise

    async def _post(self, request: Request, board: Board, note: Message | None) -> None:
        pressed, place = request.pressed_message, request.actor.place
        if board.shared and request.can_edit_private_message:
            await self.show_privately(request, board)
        if await self._edit_in_place(request, board, note):
            return
        if board.in_game_channel and place.reachable:
            # Only a reply to a plain message shows the bot its text without Message Content.
            self._channel_boards.refresh(request.channel_id, resend=True, note=note)
            if not (request.answered or await request.acknowledge_silently()):
                await request.reply_privately(channel_screens.acknowledgement(board))
        else:
            # A reply would be headed "Original message was deleted" once the pressed one is gone.
            goes_away = pressed and (pressed.flags.ephemeral or _shows(pressed, board.id))
            send = request.send_to_channel if goes_away else request.reply_publicly
            if message_id := await send(await self._draw(request, board, note)):
                await self._replace_older(request, board, message_id)

    async def _replace_older(self, request: Request, board: Board, message_id: int) -> None:
        self.last_messages.note(request.channel_id, message_id)
        with log_and_continue("Recording a board"):
            posted = BoardMessage(board.stage, message_id, request.channel_id)
            if await self._old_boards.replace(board.id, posted):
                self._channel_boards.note_reply(board)
        if message_id in self._channel_boards.deleted:
            self._channel_boards.refresh(request.channel_id)

    async def _edit_in_place(self, request: Request, board: Board, note: Message | None) -> bool:
        """Edit the pressed board, if it is this game's and is still the channel's last message."""
        pressed = request.pressed_message
        if pressed is None or pressed.flags.ephemeral or not _shows(pressed, board.id):
            return False
        with suppress(discord.NotFound):
            if not self.last_messages.is_last(pressed):
                return False
            if not await request.edit_pressed_message(await self._draw(request, board, note)):
                return False
            # Two players' edits can arrive in either order, so the older must not be left showing.
            while (newest := await request.read(lookup.view_board, board.id)).stage > board.stage:
                board = newest
                await request.edit_again(await self._draw(request, board, None))
            edited = BoardMessage(board.stage, pressed.id, request.channel_id)
            return await self._old_boards.record_edit(board.id, edited)
        return False

    async def _draw(self, request: Request, board: Board, note: Message | None) -> Reply:
        """Draw an ordinary message. Only in a DM is that a private game's board."""
        place = request.actor.place
        draw = self._drawer.public if board.shared else self._drawer.private
        with using_locale(await request.channel_locale()):
            reply = await draw(board, note, may_attach=request.may_attach, place=place)
            return self._links.on_private_board(reply, request, board.id) if place.dm else reply

    async def _draw_private(
        self, request: Request, board: Board, note: Message | None, draft: str
    ) -> Reply:
        reply = await self._drawer.private(
            board, note, draft, may_attach=request.may_attach, place=request.actor.place
        )
        return self._links.on_private_board(reply, request, board.id)


def _shows(message: discord.Message, game_id: int) -> bool:
    """Whether the message is a board of this game, from before the game ended."""
    return bool(message.embeds) and Action.GIVE_UP.id(game_id) in custom_ids_of(message)
