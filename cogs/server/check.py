"""`/server check`."""

from discord import Interaction

from bot.chat.accounts import server_check as screens
from bot.chat.dispatch.dispatcher import request_of
from bot.services.accounts import server_settings
from cogs.server.examination import examine
from cogs.server.group import ServerCommands, server


class CheckCommand(ServerCommands):
    @server.command(description="See what works in this server, and how to mend what does not")
    async def check(self, interaction: Interaction) -> None:
        request = request_of(interaction)
        found = await examine(self.bot, await request.read(server_settings.settings))
        await request.reply_privately(screens.report(found, request.channel_id))
