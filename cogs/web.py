"""A private link to the page."""

from discord import Interaction, app_commands

from bot.chat.client import WordCode
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.feature import Feature


class Web(Feature):
    @app_commands.command(description="Play on a page with a keyboard")
    async def web(self, interaction: Interaction) -> None:
        request = request_of(interaction)
        await request.reply_privately(await self.bot.links.offer(request))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Web(bot))
