"""How to play."""

from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import Feature, handles
from bot.services.accounts import preferences
from bot.ui.dispatch.actions import Action
from bot.ui.dispatch.dispatcher import request_of
from bot.ui.dispatch.request import Request
from bot.ui.renderers.theme import ThemeRenderer
from bot.ui.screens import help as screens


class Help(Feature):
    @app_commands.command(description="See the rules and the commands")
    async def help(self, interaction: Interaction) -> None:
        await self.explain(request_of(interaction), screens.FIRST)

    @handles(Action.HELP)
    async def explain(self, request: Request, page: str) -> None:
        theme = (await request.read(preferences.current)).theme
        await request.edit_or_reply_privately(
            screens.page(page, ThemeRenderer(theme, self.bot.tiles.ready), self.bot.command_list)
        )


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Help(bot))
