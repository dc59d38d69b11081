"""Starting, guessing, showing and ending a game."""

from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import HARD_HELP, LENGTH_CHOICES, LIMIT_CHOICES, Feature, handles, needs_the_bot
from bot.services import play
from bot.ui.actions import Action
from bot.ui.call import Call, InteractionCall
from bot.ui.desk import call_of
from bot.ui.reply import Reply
from bot.ui.screens import board as screens


class Play(Feature):
    @app_commands.command(name="play", description="Start a game here, or show the open one")
    @app_commands.describe(
        length="Letters in the word (usually 4)",
        guesses="Guesses allowed (usually 10)",
        hard=HARD_HELP,
    )
    @app_commands.choices(length=LENGTH_CHOICES, guesses=LIMIT_CHOICES)
    @needs_the_bot
    async def start(
        self,
        interaction: Interaction,
        length: int | None = None,
        guesses: int | None = None,
        hard: bool = False,
    ) -> None:
        call = call_of(interaction)
        await self.bot.boards.start(
            call, await call.act(play.start_standard, length, guesses, hard)
        )

    @handles(Action.AGAIN)
    async def start_again(self, call: Call, game_id: int) -> None:
        await self.bot.boards.start(call, await call.act(play.start_again, game_id))

    @app_commands.command(description="Guess in the game you are playing")
    @app_commands.describe(word="Your guess")
    async def guess(self, interaction: Interaction, word: str) -> None:
        call = call_of(interaction)
        await self.bot.boards.show_or_ask(call, await call.act(play.guess_here, word))

    @handles(Action.GUESS)
    async def open_form(self, call: InteractionCall, game_id: int, length: int, rules: str) -> None:
        await call.open_form(screens.guess_form(game_id, length, rules))

    @handles(Action.GUESS_FORM)
    async def guess_by_form(self, call: Call, game_id: int, text: str) -> None:
        await self.bot.boards.show(call, await call.act(play.guess, game_id, text))

    @handles(Action.GUESS_HELD)
    async def guess_held(self, call: Call, game_id: int, event_id: int) -> None:
        await self.bot.boards.show(call, await call.act(play.guess_held, game_id, event_id))

    @app_commands.command(description="Show the game you are playing again")
    async def board(self, interaction: Interaction) -> None:
        call = call_of(interaction)
        if game_id := await self.bot.boards.meant(call, Action.BOARD):
            await self.show(call, game_id)

    @handles(Action.BOARD)
    async def show(self, call: Call, game_id: int) -> None:
        await self.bot.boards.show(call, await call.act(play.show, game_id))

    @handles(Action.COPY)
    async def show_copy(self, call: Call, game_id: int) -> None:
        await self.bot.boards.show_privately(call, await call.act(play.show, game_id))

    @app_commands.command(description="End the game you are playing, and see the word")
    async def giveup(self, interaction: Interaction) -> None:
        call = call_of(interaction)
        if game_id := await self.bot.boards.meant(call, Action.GIVE_UP):
            await self.ask_to_give_up(call, game_id)

    @handles(Action.GIVE_UP)
    async def ask_to_give_up(self, call: Call, game_id: int) -> None:
        await call.tell(screens.confirm_giving_up(await call.ask(play.may_give_up, game_id)))

    @handles(Action.GIVE_UP_NOW)
    async def give_up(self, call: Call, game_id: int) -> None:
        board = await call.act(play.give_up, game_id)
        if board.shared or call.actor.place.dm:
            await call.replace(Reply("You gave up."))
        await self.bot.boards.show(call, board, screens.gave_up(board, call.actor.person.nickname))

    @handles(Action.DISMISS)
    async def dismiss(self, call: Call) -> None:
        await call.replace(Reply("Nothing was changed."))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Play(bot))
