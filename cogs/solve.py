"""`/solve`, which advises on a game played anywhere."""

from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import HARD_HELP, LENGTH_CHOICES, Feature, LongText, choices_of, handles
from bot.game.clues import MAX_ROWS
from bot.services.accounts import preferences
from bot.services.hints import matching_games
from bot.services.hints.positions import position_from_clues
from bot.solver import Position, Strategy
from bot.ui.dispatch.actions import Action
from bot.ui.dispatch.dispatcher import request_of
from bot.ui.dispatch.interaction_request import InteractionRequest
from bot.ui.dispatch.request import Request
from bot.ui.renderers.theme import ThemeRenderer
from bot.ui.screens import solve as screens


class Solve(Feature):
    @app_commands.command(description="Find the best next guess for a game played anywhere")
    @app_commands.describe(
        clues="Each word and its marks, such as: crane BYBBG, moist ⬛🟩⬛🟩⬛",
        length="Letters in the word, if you have no clues yet (usually 4)",
        hard=HARD_HELP,
        strategy="Best searches for the fewest guesses. Frequency prefers common letters.",
        guesses="How many guesses the game allows in all (usually 6)",
    )
    @app_commands.choices(length=LENGTH_CHOICES, strategy=choices_of(Strategy))
    async def solve(
        self,
        interaction: Interaction,
        clues: LongText = "",
        length: int | None = None,
        hard: bool = False,
        strategy: str = Strategy.BEST.value,
        guesses: app_commands.Range[int, 1, MAX_ROWS] | None = None,
    ) -> None:
        position = position_from_clues(clues, length, hard, guesses)
        await self._solve(request_of(interaction), position, Strategy(strategy), guesses or 0)

    @handles(Action.ADD_ROW)
    async def open_form(
        self,
        request: InteractionRequest,
        length: int,
        hard: bool,
        strategy: Strategy,
        guesses: int = 0,
    ) -> None:
        await request.open_form(screens.row_form(length, hard, strategy, guesses))

    @handles(Action.ADD_ROW_FORM)
    async def add_row_with_usual_limit(
        self, request: Request, hard: bool, strategy: Strategy, row: str
    ) -> None:
        await self.add_row(request, hard, strategy, 0, row)

    @handles(Action.ADD_ROW_LIMIT_FORM)
    async def add_row(
        self, request: Request, hard: bool, strategy: Strategy, guesses: int, row: str
    ) -> None:
        clues = f"{screens.clues_in(request.pressed_message)}, {row}"
        await self._solve(
            request, position_from_clues(clues, None, hard, guesses), strategy, guesses
        )

    @handles(Action.SOLVE_ASSISTED)
    async def solve_assisted(
        self, request: Request, hard: bool, strategy: Strategy, guesses: int, agreed: int
    ) -> None:
        position = position_from_clues(
            screens.clues_in(request.pressed_message), None, hard, guesses
        )
        await self._solve(request, position, strategy, guesses, agreed)

    async def _solve(
        self,
        request: Request,
        position: Position,
        strategy: Strategy,
        guesses: int,
        agreed: int | None = None,
    ) -> None:
        """Advise, or ask first if that would make a game assisted.

        `guesses` is the limit that the player chose, or 0 if they chose none. `agreed` is the
        checksum of the games that they have agreed to make assisted.
        """
        matches = await request.read(matching_games.find, position.rows)
        if matches.to_confirm and matches.checksum != agreed:
            await request.reply_privately(screens.question(position, strategy, guesses, matches))
            return
        advice = await self.bot.solver.advise(request.actor.id, position, strategy)
        games = matches.game_ids
        assisted = bool(games) and await request.write(matching_games.mark_assisted, games)
        theme = ThemeRenderer((await request.read(preferences.current)).theme)
        await request.edit_or_reply_privately(
            screens.solution(position, strategy, guesses, advice, theme, assisted)
        )


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Solve(bot))
