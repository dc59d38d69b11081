"""The other code-breaking games, and entering a guess key by key."""

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.client import WordCode
from bot.feature import (
    HARD_HELP,
    LENGTH_CHOICES,
    RULES_CHOICES,
    Feature,
    handles,
    needs_the_bot,
)
from bot.game.family import make_rules
from bot.game.rules import MAX_LIMIT
from bot.services import play
from bot.ui.actions import Action
from bot.ui.call import Call
from bot.ui.desk import call_of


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
    )
    @app_commands.choices(rules=RULES_CHOICES, length=LENGTH_CHOICES)
    @needs_the_bot
    async def variant(
        self,
        interaction: Interaction,
        rules: str,
        length: int | None = None,
        guesses: Range[int, 1, MAX_LIMIT] | None = None,
        colours: Range[int, 4, 8] | None = None,
        duplicates: bool | None = None,
        blanks: bool | None = None,
        hard: bool | None = None,
    ) -> None:
        call = call_of(interaction)
        pegs = {"colours": colours, "duplicates": duplicates, "blanks": blanks}
        chosen = make_rules(rules, length=length, limit=guesses, hard=hard, **pegs)
        await self.bot.boards.start(call, await call.act(play.start, chosen))

    @handles(Action.KEY)
    async def press_key(self, call: Call, game_id: int, draft: str, key: str) -> None:
        board = await call.ask(play.look, game_id)
        await self.bot.boards.show_privately(call, board, draft=draft)

    @handles(Action.ENTER)
    async def enter(self, call: Call, game_id: int, draft: str) -> None:
        await self.bot.boards.show(call, await call.act(play.guess, game_id, draft))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Variants(bot))
