"""The `/server` group, to which each module of this package adds its commands."""

import discord
from discord import app_commands

from bot.feature import (
    Feature,
)
from bot.game.errors import Refusal
from bot.ui.permissions import Ability, missing_permissions

GAMES_NEED = Ability.POST | Ability.EMBED | Ability.REACT

server = app_commands.Group(
    name="server",
    description="Set up Word Code for this server",
    allowed_contexts=app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    ),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    default_permissions=discord.Permissions(manage_guild=True),
)


class ServerCommands(Feature):
    group = server


def require_permissions(channel: discord.abc.Snowflake | None, wanted: Ability) -> None:
    if channel is not None and (lacking := missing_permissions(channel, wanted)):
        raise Refusal(f"In <#{channel.id}> I lack: {', '.join(lacking)}. Nothing was changed.")
