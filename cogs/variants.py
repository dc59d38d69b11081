"""Starting the other code-breaking games."""

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat.client import WordCode
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.feature import (
    HARD_HELP,
    LANGUAGE_CHOICES,
    LANGUAGE_HELP,
    LENGTH_CHOICES,
    PRIVATE_HELP,
    RULES_CHOICES,
    Feature,
    needs_the_bot,
)
from bot.game.rules import MAX_LIMIT
from bot.services.play import start
from bot.services.play.game_options import GameOptions


class Variants(Feature):
    @app_commands.command(description="Start another code-breaking game here")
    @app_commands.describe(
        rules="Which game (/help explains each)",
        length="Pegs or letters in the secret",
        guesses="Guesses allowed",
        colours="Code Breaker: how many colours (usually 6)",
        duplicates="Code Breaker: whether a colour may repeat (usually it may)",
        blanks="Code Breaker: whether a place may be empty",
        hard=HARD_HELP,
        language=LANGUAGE_HELP,
        private=PRIVATE_HELP,
    )
    @app_commands.choices(rules=RULES_CHOICES, length=LENGTH_CHOICES, language=LANGUAGE_CHOICES)
    @needs_the_bot
    async def variant(
        self,
        interaction: Interaction,
        *,
        rules: str,
        length: int | None = None,
        guesses: Range[int, 1, MAX_LIMIT] | None = None,
        colours: Range[int, 4, 8] | None = None,
        duplicates: bool | None = None,
        blanks: bool | None = None,
        hard: bool | None = None,
        language: str | None = None,
        private: bool = False,
    ) -> None:
        request = request_of(interaction)
        pegs = {"colours": colours, "duplicates": duplicates, "blanks": blanks}
        options = GameOptions(rules, length, guesses, hard, language, extra=pegs)
        started = await request.write(start.start_chosen, options, practice=private)
        await self.bot.boards.start(request, started)


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Variants(bot))
