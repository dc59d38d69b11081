"""How to play."""

from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import Feature, handles
from bot.game.rules import Rules
from bot.services import preferences
from bot.ui.actions import Action
from bot.ui.call import Call
from bot.ui.desk import call_of
from bot.ui.pen import Pen
from bot.ui.screens import help as screens


class Help(Feature):
    @app_commands.command(description="The rules and the commands")
    async def help(self, interaction: Interaction) -> None:
        await self.explain(call_of(interaction), Rules.name)

    @handles(Action.HELP)
    async def explain(self, call: Call, rules: str) -> None:
        theme = (await call.ask(preferences.current)).theme
        await call.replace(screens.page(rules, Pen(theme, self.bot.tiles.ready)))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Help(bot))
