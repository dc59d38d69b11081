"""Giving the champion role to a week's winners, and checking that a role is safe to give."""

from contextlib import suppress
from functools import partial

import discord

from bot.chat.delivery.failures import Undeliverable
from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.permissions import PERMISSIONS
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import PRIMARY, Button, Reply
from bot.game.days import MINUTE
from bot.game.errors import Refusal
from bot.game.messages import Message
from bot.locales.translation import gettext, pgettext, translate
from bot.model.servers import RoleChange, RoleState
from bot.services.runner import Services
from bot.services.scores import seasons

MODERATION = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    view_audit_log=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)
"""The rights that a game must never hand out."""
CHANGING_THE_ROLE = "Changing the champion role"
TWO_FACTOR_REQUIRED = 60003
RETRY_REFUSED_AFTER = 10 * MINUTE
"""Discord sends no event when the bot's owner turns on two-factor authentication."""

CANNOT_BE_CHECKED = Message(
    "Some channels are hidden from me, so I can't check that this role has no moderation rights "
    "there, and I won't give it. I can create a new role that has none."
)


def check_role(role: discord.Role, manager: discord.Member) -> None:
    """Refuse a role that the bot cannot give, or that would let a manager gain rights.

    The caller deals with a role that cannot be checked, as that answer has a button.
    """
    is_owner = manager.id == role.guild.owner_id
    if not (is_owner or (manager.guild_permissions.manage_roles and role < manager.top_role)):
        raise Refusal(
            "You could not give that role yourself, so I won't give it for you. You need "
            "Manage Roles, and a role above that one. Nothing was changed."
        )
    if problem := problem_with(role):
        raise Refusal("{problem} Nothing was changed.", problem=problem)


async def create_role(manager: discord.Member, created_id: int | None) -> discord.Role:
    """Return the role that the bot created earlier if it is still fit, or else a new one."""
    guild = manager.guild
    if not manager.guild_permissions.manage_roles:
        raise Refusal("You need Manage Roles to have me create a role.")
    if problem := _missing_manage_roles(guild):
        raise Refusal("{problem} Nothing was changed.", problem=problem)
    if (earlier := guild.get_role(created_id or 0)) and not problem_with(earlier):
        check_role(earlier, manager)
        return earlier
    try:
        # This is not retried, because a repeat could create a second role.
        return await guild.create_role(
            name=gettext("Word Code champion"),
            permissions=discord.Permissions.none(),
            reason="Word Code",
        )
    except discord.HTTPException:
        raise Refusal("Discord did not let me create a role. Try again later.") from None


def create_button() -> Button:
    return Button(pgettext("button", "Create a role"), Action.CREATE_ROLE.id(), PRIMARY)


def offer_to_create() -> Reply:
    text = gettext("{problem} Nothing was changed.", problem=translate(CANNOT_BE_CHECKED))
    return Reply(text, buttons=[create_button()])


def cannot_be_checked(role: discord.Role, created_id: int | None) -> bool:
    """Discord hides the overwrites of a channel that the bot cannot view."""
    guild = role.guild
    is_hidden = (not each.permissions_for(guild.me).view_channel for each in guild.channels)
    return role.id != created_id and any(is_hidden)


def problem_with(role: discord.Role | None) -> Message | None:
    """Say what is seen to be wrong with a role, or return None if nothing is."""
    if role is None:
        return Message("The champion role has been deleted. Choose another.")
    if role.is_default() or role.managed:
        return Message("Discord does not let anyone give that role. Choose another.")
    if _moderation_rights(role):
        return Message(
            "That role carries moderation rights, so a game must not give it. Choose another."
        )
    return _problem_managing(role)


def explain_refusal(cause: str) -> Message:
    if str(TWO_FACTOR_REQUIRED) in cause:
        return Message(
            "Discord refused to change the champion role, because this server requires two-factor "
            "authentication and the bot's owner has not turned it on. I will keep trying."
        )
    return Message("Discord refused to change the champion role. I will keep trying.")


class ChampionRolePublisher:
    def __init__(
        self, client: discord.Client, services: Services, sender: Sender, outbox: Outbox
    ) -> None:
        self._client = client
        self._services = services
        self._sender = sender
        self._outbox = outbox

    async def catch_up(self) -> None:
        for change in await self._services.read(seasons.role_changes):
            if self._services.coordinator.is_responsible_for(change.server_id):
                purpose = Purpose(CHANGING_THE_ROLE, Priority.CARD, change.server_id)
                view = change.player_id, change.role_id
                self._outbox.sweep(purpose, view, partial(self._apply, change), version=change)

    async def _apply(self, change: RoleChange) -> None:
        """Give or take one role. It is checked again first, as its rights may have been changed."""
        guild = self._client.get_guild(change.server_id)
        if guild is not None and guild.unavailable:
            raise Undeliverable(retry_in=MINUTE)
        if not await self._services.read(seasons.is_pending, change):
            return
        if role := guild and guild.get_role(change.role_id):
            giving = change.state is RoleState.GIVE
            created_id = await self._services.read(seasons.created_role_id, change.server_id)
            is_unsafe = problem_with(role) or cannot_be_checked(role, created_id)
            if is_unsafe if giving else _problem_managing(role):
                await self._services.write(seasons.postpone_role_change, change)
                raise Undeliverable(retry_in=MINUTE)
            try:
                await self._sender.call(partial(_change_member, role, change))
            except Undeliverable as failure:
                await self._services.write(seasons.postpone_role_change, change)
                failure.retry_in = RETRY_REFUSED_AFTER
                raise
        await self._services.write(seasons.complete_role_change, change)


async def _change_member(role: discord.Role, change: RoleChange) -> None:
    # A player who has left the server needs no change.
    with suppress(discord.NotFound):
        member = await role.guild.fetch_member(change.player_id)
        act = member.add_roles if change.state is RoleState.GIVE else member.remove_roles
        await act(role, reason="Word Code")


def _missing_manage_roles(guild: discord.Guild) -> Message | None:
    me = guild.me
    if not me.guild_permissions.manage_roles:
        wanted = PERMISSIONS | discord.Permissions(manage_roles=True)
        link = discord.utils.oauth_url(me.id, permissions=wanted, guild=guild)
        return Message(
            "I need Manage Roles to give a role. [This invite link](<{link}>) grants it.", link=link
        )
    return None


def _problem_managing(role: discord.Role) -> Message | None:
    if problem := _missing_manage_roles(role.guild):
        return problem
    if role >= role.guild.me.top_role:
        return Message(
            "I can give only the roles below my own. Drag mine above it in Server Settings."
        )
    return None


def _moderation_rights(role: discord.Role) -> int:
    """Find those that the role adds to everyone's, in the server or in any one channel."""
    granted = role.permissions.value & ~role.guild.default_role.permissions.value
    for channel in role.guild.channels:
        allowed, _ = channel.overwrites_for(role).pair()
        granted |= allowed.value
    return granted & MODERATION.value
