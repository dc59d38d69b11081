"""Hints, reviews, and solving a game played anywhere."""

from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import HARD_HELP, LENGTH_CHOICES, Feature, choices_of, handles
from bot.services import assistance, preferences
from bot.services.solving import position_from, position_of
from bot.solver import Position, Strategy
from bot.ui.actions import Action
from bot.ui.call import Call, InteractionCall
from bot.ui.desk import call_of
from bot.ui.pen import Pen
from bot.ui.reply import Reply
from bot.ui.screens import solver as screens


class Solver(Feature):
    @app_commands.command(description="See how many words still fit, at no cost")
    async def hint(self, interaction: Interaction) -> None:
        call = call_of(interaction)
        if game_id := await self.bot.boards.meant(call, Action.HINT):
            await self.count(call, game_id)

    @handles(Action.HINT)
    async def count(self, call: Call, game_id: int) -> None:
        board = await call.ask(assistance.to_hint, game_id)
        reply = screens.hint(board, await self.bot.solver.fit(call.actor.id, position_of(board)))
        await (call.post(reply) if board.shared else call.tell(reply))

    @handles(Action.BEST_GUESS)
    async def best_guess(self, call: Call, game_id: int) -> None:
        board = await call.ask(assistance.to_assist, game_id)
        advice = await self.bot.solver.advise(call.actor.id, position_of(board))
        await call.act(assistance.assist, game_id)
        if board.shared:
            await call.post(screens.best_guess(board, advice, Pen()))
        else:
            await call.replace(screens.best_guess(board, advice, Pen(board.theme)))

    @app_commands.command(description="Skill and luck in your last finished game")
    async def review(self, interaction: Interaction) -> None:
        await self.review_game(call_of(interaction), None)

    @handles(Action.REVIEW)
    async def review_game(self, call: Call, game_id: int | None) -> None:
        board = await call.ask(assistance.to_review, game_id)
        verdicts = await self.bot.solver.review(call.actor.id, board)
        await call.tell(screens.review(board, verdicts, Pen(board.theme, self.bot.tiles.ready)))

    @app_commands.command(description="The best next guess for a game played anywhere")
    @app_commands.describe(
        clues="Each word and its marks, such as: crane BYBBG, moist 🟩⬛⬛🟨⬛",
        length="Letters in the word, if you have no clues yet (usually 4)",
        hard=HARD_HELP,
        strategy="best searches for the fewest guesses; frequency ranks by common letters",
    )
    @app_commands.choices(length=LENGTH_CHOICES, strategy=choices_of(Strategy))
    async def solve(
        self,
        interaction: Interaction,
        clues: str = "",
        length: int | None = None,
        hard: bool = False,
        strategy: str = Strategy.BEST.value,
    ) -> None:
        call = call_of(interaction)
        await call.tell(await self._solve(call, position_from(clues, length, hard), strategy))

    @handles(Action.ADD_ROW)
    async def open_form(self, call: InteractionCall, length: int, hard: int, strategy: str) -> None:
        await call.open_form(screens.row_form(length, hard, strategy))

    @handles(Action.ADD_ROW_FORM)
    async def add_row(self, call: Call, hard: int, strategy: str, row: str) -> None:
        position = position_from(f"{screens.clues_in(call.source)}, {row}", None, bool(hard))
        await call.replace(await self._solve(call, position, strategy))

    async def _solve(self, call: Call, position: Position, strategy: str) -> Reply:
        advice = await self.bot.solver.advise(call.actor.id, position, Strategy(strategy))
        games = await call.ask(assistance.matching, position.rows) if position.rows else []
        assisted = bool(games) and await call.act(assistance.assist_alone, games)
        pen = Pen((await call.ask(preferences.current)).theme)
        return screens.solution(position, Strategy(strategy), advice, pen, assisted)


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Solver(bot))
