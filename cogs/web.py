"""A private link to the page, and launching it as an Activity."""

from discord import Interaction, app_commands

from bot.chat.client import WordCode
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.interaction_request import InteractionRequest
from bot.chat.feature import Feature, handles
from bot.services import activity


class Web(Feature):
    @app_commands.command(description="Play on a page with a keyboard")
    async def web(self, interaction: Interaction) -> None:
        request = request_of(interaction)
        await request.reply_privately(await self.bot.links.offer(request))

    @handles(Action.LAUNCH)
    async def launch(self, request: InteractionRequest, game_id: int) -> None:
        await request.write(activity.choose_game, game_id)
        if not (self.bot.links.launches_activity and await request.launch_activity()):
            await request.reply_privately(await self.bot.links.offer(request, game_id))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Web(bot))
