"""Starting, guessing, showing and ending a game."""

from discord import Interaction, app_commands

from bot.chat.client import WordCode
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.interaction_request import InteractionRequest
from bot.chat.dispatch.request import Request
from bot.chat.drawing.reply import Reply
from bot.chat.feature import (
    HARD_HELP,
    LANGUAGE_CHOICES,
    LANGUAGE_HELP,
    LENGTH_CHOICES,
    LIMIT_CHOICES,
    LIST_HELP,
    PRIVATE_HELP,
    Feature,
    ShortText,
    complete_list,
    handles,
    needs_the_bot,
)
from bot.chat.play import board_questions as screens
from bot.chat.play import guess_form
from bot.game.rules import Rules
from bot.locales.translation import gettext
from bot.locales.typed_terms import pegs_in_english
from bot.services.play import giving_up, guessing, lookup, start
from bot.services.play.game_options import GameOptions


class Play(Feature):
    @app_commands.command(name="play", description="Start a game here, or show the open one")
    @app_commands.describe(
        length="Letters in the word (usually 4)",
        guesses="Guesses allowed (usually 10)",
        hard=HARD_HELP,
        private=PRIVATE_HELP,
        language=LANGUAGE_HELP,
        list_name=LIST_HELP,
    )
    @app_commands.rename(list_name="list")
    @app_commands.autocomplete(list_name=complete_list)
    @app_commands.choices(length=LENGTH_CHOICES, guesses=LIMIT_CHOICES, language=LANGUAGE_CHOICES)
    @needs_the_bot
    async def start(
        self,
        interaction: Interaction,
        *,
        length: int | None = None,
        guesses: int | None = None,
        hard: bool = False,
        private: bool = False,
        language: str | None = None,
        list_name: ShortText | None = None,
    ) -> None:
        request = request_of(interaction)
        options = GameOptions(Rules.name, length, guesses, hard, language, list_name)
        started = await request.write(start.start_chosen, options, practice=private)
        await self.bot.boards.start(request, started)

    @handles(Action.PLAY)
    async def start_default(self, request: Request) -> None:
        started = await request.write(start.start_chosen, GameOptions())
        await self.bot.boards.start(request, started)

    @handles(Action.AGAIN)
    async def start_again(self, request: Request, game_id: int) -> None:
        await self.bot.boards.start(request, await request.write(start.start_again, game_id))

    @app_commands.command(description="Guess in the game you are playing")
    @app_commands.describe(word="Your guess")
    async def guess(self, interaction: Interaction, word: ShortText) -> None:
        request = request_of(interaction)
        await self.bot.boards.show_or_ask(
            request, await request.write(guessing.guess_here, pegs_in_english(word))
        )

    @handles(Action.GUESS)
    async def open_form(
        self, request: InteractionRequest, game_id: int, length: int, rules: str, keys: str = ""
    ) -> None:
        form = screens.guess_form(game_id, length, rules, keys)
        await guess_form.open_with_board(request, form, game_id, self.bot.tiles)
        await request.note_use(game_id)

    @handles(Action.GUESS_FORM)
    async def guess_by_form(self, request: Request, game_id: int, text: str) -> None:
        async with self.bot.boards.catching_up(request, game_id):
            board = await request.write(guessing.guess, game_id, pegs_in_english(text))
        await self.bot.boards.show_guess(request, board)

    @handles(Action.GUESS_HELD)
    async def guess_held(self, request: Request, game_id: int, request_id: int) -> None:
        board = await request.write(guessing.guess_held, game_id, request_id)
        await self.bot.boards.show_guess(request, board)

    @app_commands.command(description="Show the board of your current game")
    async def board(self, interaction: Interaction) -> None:
        request = request_of(interaction)
        if game_id := await self.bot.boards.find_game_or_ask(request, Action.BOARD):
            await self.show(request, game_id)

    @handles(Action.PICK)
    async def pick(self, request: Request, game_id: int, action: Action) -> None:
        await request.services.write(lookup.pick_game, request.actor, game_id)
        await self.bot.dispatcher.handlers[action].method(request, game_id)

    @handles(Action.BOARD)
    async def show(self, request: Request, game_id: int) -> None:
        await self.bot.boards.show(request, await request.write(lookup.open_board, game_id))

    @handles(Action.COPY)
    async def show_copy(self, request: Request, game_id: int) -> None:
        await self.bot.boards.show_privately(
            request, await request.write(lookup.open_board, game_id)
        )

    @app_commands.command(description="End the game you are playing, and see the word")
    async def giveup(self, interaction: Interaction) -> None:
        request = request_of(interaction)
        if game_id := await self.bot.boards.find_game_or_ask(request, Action.GIVE_UP):
            await self.ask_to_give_up(request, game_id)

    @handles(Action.GIVE_UP)
    async def ask_to_give_up(self, request: Request, game_id: int) -> None:
        await request.note_use(game_id)
        await self.bot.boards.catch_up(request, game_id)
        await request.reply_privately(
            screens.confirm_giving_up(await request.read(giving_up.check_may_give_up, game_id))
        )

    @handles(Action.GIVE_UP_NOW)
    async def give_up(self, request: Request, game_id: int) -> None:
        board = await request.write(giving_up.give_up, game_id)
        if board.shared or request.actor.place.dm:
            await request.edit_or_reply_privately(Reply(gettext("You gave up.")))
        await self.bot.boards.show(
            request, board, screens.gave_up(board, request.actor.person.nickname)
        )

    @handles(Action.DISMISS)
    async def dismiss(self, request: Request) -> None:
        await request.edit_or_reply_privately(Reply(gettext("Nothing was changed.")))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Play(bot))
