"""What setup changes in the application. Each change only adds to what the owner has set."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.chat.delivery.permissions import PERMISSIONS
from bot.chat.drawing.pictures.icon import draw_icon
from bot.hosting.application import (
    PATIENCE,
    SCOPES,
    has_message_content,
    install_settings,
    missing_from_add_app,
    permission_names,
    portal_page,
)
from bot.hosting.settings import Settings

DESCRIPTION = (
    "Guess the secret word, alone or with a whole channel. Keep a daily streak, "
    "set a word for a friend, and ask the solver for a hint. Type /help to begin."
)
_PERMISSION_NAMES = ", ".join(permission_names(PERMISSIONS))


@dataclass(frozen=True)
class Change:
    summary: str
    is_needed: Callable[[discord.AppInfo], bool]
    make: Callable[[discord.AppInfo], Awaitable[discord.AppInfo]]
    page: str
    """The page of the developer portal on which the owner can do `by_hand`."""
    by_hand: str


async def _turn_on_message_content(app: discord.AppInfo) -> discord.AppInfo:
    # Discord turns off any other intent that is left out of the flags.
    flags = app.flags
    flags.gateway_message_content_limited = True
    return await app.edit(flags=flags)


async def _complete_add_app(app: discord.AppInfo) -> discord.AppInfo:
    user = _user_install(app) if app.user_integration_config else {}
    return await _edit_installs(app, _server_install(app) | user)


async def _allow_user_installs(app: discord.AppInfo) -> discord.AppInfo:
    return await _edit_installs(app, _server_install(app) | _user_install(app))


def _server_install(app: discord.AppInfo) -> dict[str, Any]:
    scopes, permissions = install_settings(app.guild_integration_config)
    # An older application has its settings here instead.
    if older := app.install_params:
        scopes, permissions = scopes + older.scopes, permissions | older.permissions
    return {
        "guild_install_scopes": list(dict.fromkeys([*scopes, *SCOPES])),
        "guild_install_permissions": permissions | PERMISSIONS,
    }


def _user_install(app: discord.AppInfo) -> dict[str, Any]:
    scopes, _ = install_settings(app.user_integration_config)
    return {"user_install_scopes": list(dict.fromkeys([*scopes, "applications.commands"]))}


async def _edit_installs(app: discord.AppInfo, installs: dict[str, Any]) -> discord.AppInfo:
    """Pass every kind of install that is to stay on, because they are all one field to Discord."""
    edited = await app.edit(**installs)
    # The portal offers a custom URL and install settings as alternatives, so one may end the other.
    if app.custom_install_url and not edited.custom_install_url:
        return await edited.edit(custom_install_url=app.custom_install_url)
    return edited


MESSAGE_CONTENT = Change(
    "Turn on Message Content, so that typing a word in a game channel is a guess.",
    lambda app: not has_message_content(app),
    _turn_on_message_content,
    "bot",
    "turn on Message Content Intent. A large bot must apply for it there",
)
CHANGES = (
    MESSAGE_CONTENT,
    Change(
        f'Make "Add App" add the bot and its commands, with: {_PERMISSION_NAMES}.',
        lambda app: bool(missing_from_add_app(app)),
        _complete_add_app,
        "installation",
        f"tick Guild Install, and give it the scopes {' and '.join(SCOPES)} and those permissions",
    ),
    Change(
        "Allow user installs, so that people can play in group DMs and in any server.",
        lambda app: app.user_integration_config is None,
        _allow_user_installs,
        "installation",
        "tick User Install",
    ),
    Change(
        "Add an icon of letter tiles.",
        lambda app: app.icon is None,
        lambda app: app.edit(icon=draw_icon()),
        "information",
        "upload an App Icon",
    ),
    Change(
        f'Add a description: "{DESCRIPTION}"',
        lambda app: not app.description,
        lambda app: app.edit(description=DESCRIPTION),
        "information",
        "fill in Description",
    ),
)


def needed_changes(app: discord.AppInfo, settings: Settings) -> list[Change]:
    unwanted = MESSAGE_CONTENT if settings.read_messages is False else None
    return [each for each in CHANGES if each is not unwanted and each.is_needed(app)]


async def make_changes(app: discord.AppInfo, changes: list[Change]) -> dict[Change, str]:
    """Return what went wrong with each change that was not made, and how to make it by hand.

    Each change is a request of its own, so that Discord's refusal of one does not stop the others.
    """
    failures = {}
    for change in changes:
        try:
            if change.is_needed(app):
                async with asyncio.timeout(PATIENCE):
                    app = await change.make(app)
            cause = "Discord ignored the change" if change.is_needed(app) else None
        except DISCORD_FAILURES as error:
            cause = f"The change failed: {describe_failure(error)}"
        if cause:
            page = portal_page(app, change.page)
            failures[change] = f"{cause}. To do it by hand, open {page} and {change.by_hand}."
    return failures
