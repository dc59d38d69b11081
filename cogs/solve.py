"""`/solve`, which advises on a game played anywhere."""

from discord import Interaction, app_commands

from bot.chat.client import WordCode
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.interaction_request import InteractionRequest
from bot.chat.dispatch.request import Request
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.feature import (
    HARD_HELP,
    LANGUAGE_CHOICES,
    LANGUAGE_HELP,
    LENGTH_CHOICES,
    Feature,
    LanguageCode,
    LongText,
    choices_of,
    handles,
)
from bot.chat.hints import solve as screens
from bot.game.clues import MAX_ROWS
from bot.game.language import ENGLISH
from bot.services.accounts import preferences
from bot.services.hints import matching_games
from bot.services.hints.positions import SolveOptions, position_from_clues
from bot.services.lists import languages
from bot.solver import Position, Strategy
from wordlists.languages import language as language_named


class Solve(Feature):
    @app_commands.command(description="Find the best next guess for a game played anywhere")
    @app_commands.describe(
        clues="Each word and its marks, such as: crane BYBBG, moist ⬛🟩⬛🟩⬛",
        length="Letters in the word, if you have no clues yet (usually 4)",
        hard=HARD_HELP,
        strategy="Best searches for the fewest guesses. Frequency prefers common letters.",
        guesses="How many guesses the game allows in all (usually 6)",
        language=LANGUAGE_HELP,
    )
    @app_commands.choices(
        length=LENGTH_CHOICES, strategy=choices_of(Strategy), language=LANGUAGE_CHOICES
    )
    async def solve(
        self,
        interaction: Interaction,
        *,
        clues: LongText = "",
        length: int | None = None,
        hard: bool = False,
        strategy: str = Strategy.BEST.value,
        guesses: app_commands.Range[int, 1, MAX_ROWS] | None = None,
        language: str | None = None,
    ) -> None:
        request = request_of(interaction)
        chosen = await request.read(languages.here, language)
        options = SolveOptions(
            hard=hard, strategy=Strategy(strategy), limit=guesses or 0, language=chosen
        )
        await self._solve(request, position_from_clues(clues, length, options), options)

    @handles(Action.ADD_ROW)
    async def open_form(
        self,
        request: InteractionRequest,
        length: int,
        *,
        hard: bool,
        strategy: Strategy,
        limit: int = 0,
        code: LanguageCode = ENGLISH.code,
    ) -> None:
        options = SolveOptions(
            hard=hard, strategy=strategy, limit=limit, language=language_named(code)
        )
        await request.open_form(screens.row_form(length, options))

    @handles(Action.ADD_ROW_OPTIONS_FORM)
    async def add_row(
        self,
        request: Request,
        *,
        hard: bool,
        strategy: Strategy,
        limit: int,
        code: LanguageCode,
        row: str,
    ) -> None:
        options = SolveOptions(
            hard=hard, strategy=strategy, limit=limit, language=language_named(code)
        )
        clues = f"{screens.clues_in(request.pressed_message)}, {row}"
        await self._solve(request, position_from_clues(clues, None, options), options)

    @handles(Action.SOLVE_ASSISTED)
    async def solve_assisted(
        self,
        request: Request,
        *,
        hard: bool,
        strategy: Strategy,
        limit: int,
        agreed: int,
        code: LanguageCode,
    ) -> None:
        options = SolveOptions(
            hard=hard, strategy=strategy, limit=limit, language=language_named(code)
        )
        clues = screens.clues_in(request.pressed_message)
        await self._solve(request, position_from_clues(clues, None, options), options, agreed)

    async def _solve(
        self, request: Request, position: Position, options: SolveOptions, agreed: int | None = None
    ) -> None:
        """Advise, or ask first if that would make a game assisted.

        `agreed` is the checksum of the games that the player has agreed to make assisted.
        """
        matches = await request.read(matching_games.find, position.rows, options.language)
        if matches.to_confirm and matches.checksum != agreed:
            await request.reply_privately(screens.question(position, options, matches))
            return
        advice = await self.bot.solver.advise(request.actor.id, position, options.strategy)
        games = matches.game_ids
        assisted = bool(games) and await request.write(matching_games.mark_assisted, games)
        theme = ThemeRenderer((await request.read(preferences.current)).theme, {}, options.language)
        await request.edit_or_reply_privately(
            screens.solution(position, options, advice, theme, assisted=assisted)
        )


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Solve(bot))
