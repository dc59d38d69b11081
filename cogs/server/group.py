"""The `/server` group, to which each module of this package adds its commands."""

from datetime import timedelta

import discord
from discord import app_commands

from bot.chat.delivery.permissions import POST_EMBEDS, Ability, missing_permissions
from bot.chat.dispatch.request import Request
from bot.chat.feature import Feature
from bot.game.errors import Refusal
from bot.game.messages import Message

RECAP_NEEDS = POST_EMBEDS
RESULTS_NEED = Ability.REACT
CONFIRM_WITHIN = timedelta(minutes=15)
GAMES_NEED = POST_EMBEDS | Ability.REACT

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
        raise Refusal(
            "In {channel} I lack: {permissions}. Nothing was changed.",
            channel=f"<#{channel.id}>",
            permissions=list(map(Message, lacking)),
        )


def require_manager(request: Request) -> None:
    """Guard a button or menu. Discord decides who may run a command, but not who may press."""
    if not (request.actor.manager or _just_asked(request)):
        raise Refusal(
            "That needs the Manage Server permission. If you can use `/server`, run it again."
        )


def _just_asked(request: Request) -> bool:
    """Whether the pressed button is on the private answer to this player's recent command."""
    question = request.pressed_message
    if question is None or not question.flags.ephemeral:
        return False
    pressed_at = discord.utils.snowflake_time(request.actor.request_id)
    return pressed_at - question.created_at <= CONFIRM_WITHIN
