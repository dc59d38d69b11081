"""`/solve`, which advises on a game played anywhere."""

from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import HARD_HELP, LENGTH_CHOICES, Feature, LongText, choices_of, handles
from bot.services.accounts import preferences
from bot.services.hints import assistance
from bot.services.hints.positions import position_from_clues
from bot.solver import Position, Strategy
from bot.ui.dispatch.actions import Action
from bot.ui.dispatch.dispatcher import request_of
from bot.ui.dispatch.interaction_request import InteractionRequest
from bot.ui.dispatch.request import Request
from bot.ui.renderers.theme import ThemeRenderer
from bot.ui.reply import Reply
from bot.ui.screens import solve as screens


class Solve(Feature):
    @app_commands.command(description="Find the best next guess for a game played anywhere")
    @app_commands.describe(
        clues="Each word and its marks, such as: crane BYBBG, moist 🟩⬛⬛🟨⬛",
        length="Letters in the word, if you have no clues yet (usually 4)",
        hard=HARD_HELP,
        strategy="Best searches for the fewest guesses. Frequency prefers common letters.",
    )
    @app_commands.choices(length=LENGTH_CHOICES, strategy=choices_of(Strategy))
    async def solve(
        self,
        interaction: Interaction,
        clues: LongText = "",
        length: int | None = None,
        hard: bool = False,
        strategy: str = Strategy.BEST.value,
    ) -> None:
        request = request_of(interaction)
        await request.reply_privately(
            await self._solve(request, position_from_clues(clues, length, hard), Strategy(strategy))
        )

    @handles(Action.ADD_ROW)
    async def open_form(
        self, request: InteractionRequest, length: int, hard: bool, strategy: Strategy
    ) -> None:
        await request.open_form(screens.row_form(length, hard, strategy))

    @handles(Action.ADD_ROW_FORM)
    async def add_row(self, request: Request, hard: bool, strategy: Strategy, row: str) -> None:
        position = position_from_clues(
            f"{screens.clues_in(request.pressed_message)}, {row}", None, hard
        )
        await request.edit_or_reply_privately(await self._solve(request, position, strategy))

    async def _solve(self, request: Request, position: Position, strategy: Strategy) -> Reply:
        advice = await self.bot.solver.advise(request.actor.id, position, strategy)
        games = (
            await request.read(assistance.games_matching_clues, position.rows)
            if position.rows
            else []
        )
        assisted = bool(games) and await request.write(assistance.mark_assisted_for_player, games)
        theme = ThemeRenderer((await request.read(preferences.current)).theme)
        return screens.solution(position, strategy, advice, theme, assisted)


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Solve(bot))
