"""`/server ban` and `/server unban`."""

import discord
from discord import Interaction, app_commands

from bot.chat.challenges import moderation as screens
from bot.chat.dispatch.dispatcher import request_of
from bot.services.accounts import bans
from cogs.server.group import ServerCommands, server


class BanCommands(ServerCommands):
    @server.command(description="Keep a player out of this server's games and off its boards")
    @app_commands.describe(player="The player to ban")
    async def ban(self, interaction: Interaction, player: discord.User | discord.Member) -> None:
        request = request_of(interaction)
        await request.write(bans.ban, player.id)
        await request.reply_privately(screens.banned(player.display_name))

    @server.command(description="Let a banned player play in this server again")
    @app_commands.describe(player="The player to unban")
    async def unban(self, interaction: Interaction, player: discord.User | discord.Member) -> None:
        request = request_of(interaction)
        await request.write(bans.unban, player.id)
        await request.reply_privately(screens.unbanned(player.display_name))
