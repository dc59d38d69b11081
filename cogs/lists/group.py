"""The `/list` group, to which each module of this package adds its commands."""

import discord
from discord import app_commands

from bot.chat.dispatch.request import Request
from bot.chat.feature import Feature
from bot.game.messages import Plural
from bot.services.cooldown import Cooldown

NAME_HELP = "The list's name"

lists = app_commands.Group(
    name="list",
    description="This server's own word lists",
    allowed_contexts=app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    ),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    default_permissions=discord.Permissions(manage_guild=True),
)


class ListCommands(Feature):
    group = lists

    async def cog_load(self) -> None:
        self.cooldown = Cooldown(
            Plural(
                "The limit is {count} request about lists in {period}. Try again {when}.",
                "The limit is {count} requests about lists in {period}. Try again {when}.",
                30,
            ),
            seconds=60,
        )

    def count_request(self, request: Request) -> None:
        self.cooldown.take(request.actor.id, request.services.now())
