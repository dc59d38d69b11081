"""The bot's application on Discord, reached without a gateway connection.

That uses up none of the day's logins, and does not disturb a bot that is running.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord

from bot.chat.delivery.failures import DISCORD_FAILURES, describe_failure, is_permanent_failure
from bot.chat.delivery.permissions import PERMISSIONS
from bot.hosting.settings import CannotStart
from bot.hosting.tokens import explain_refusal, require_token

PORTAL = "https://discord.com/developers/applications"
SCOPES = ("bot", "applications.commands")
PATIENCE = 15
"""The seconds that Discord gets for each step, since somebody is waiting at a terminal."""


class TokenRefused(CannotStart):
    """Discord does not know this token."""


@asynccontextmanager
async def logged_in(
    token: str, hooks: aiohttp.TraceConfig | None = None
) -> AsyncIterator[discord.Client]:
    try:
        token = require_token(token)
    except CannotStart as error:
        raise TokenRefused(str(error)) from None
    async with discord.Client(
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
        http_trace=hooks or aiohttp.TraceConfig(),
    ) as client:
        try:
            async with asyncio.timeout(PATIENCE):
                await client.login(token)
        except discord.LoginFailure:
            raise TokenRefused(f"Discord refused the token. {explain_refusal(token)}") from None
        except DISCORD_FAILURES as error:
            problem = "refused the login" if is_permanent_failure(error) else "cannot be reached"
            raise CannotStart(
                f"Discord {problem}: {describe_failure(error)}. "
                "Check this machine's network and https://discordstatus.com, and try again."
            ) from None
        yield client


def application_of(client: discord.Client) -> discord.AppInfo:
    assert client.application is not None, "Logging in fetches the application."
    return client.application


def portal_page(app: discord.AppInfo, page: str) -> str:
    return f"{PORTAL}/{app.id}/{page}"


def invite_link(app: discord.AppInfo) -> str:
    return discord.utils.oauth_url(app.id, permissions=PERMISSIONS, scopes=SCOPES)


def has_message_content(app: discord.AppInfo) -> bool:
    """Discord sets one flag for a bot that has passed its review, and another for a smaller bot."""
    return app.flags.gateway_message_content or app.flags.gateway_message_content_limited


def install_settings(
    config: discord.IntegrationTypeConfig | None,
) -> tuple[list[str], discord.Permissions]:
    """Return the scopes and permissions that one kind of install asks for."""
    params = config.oauth2_install_params if config else None
    return (list(params.scopes), params.permissions) if params else ([], discord.Permissions.none())


def missing_from_add_app(app: discord.AppInfo) -> list[str]:
    """Name what Discord's "Add App" button should ask a server for, but does not.

    The button of an application with a custom install URL opens that, and a private one has none.
    """
    if app.custom_install_url or not app.bot_public:
        return []
    scopes, permissions = install_settings(app.guild_integration_config)
    missing = [f"the {scope} scope" for scope in SCOPES if scope not in scopes]
    return missing + permission_names(PERMISSIONS & ~permissions)


def permission_names(permissions: discord.Permissions) -> list[str]:
    """Return the names that Discord's own pages use."""
    irregular = {
        "read_messages": "View Channel",
        "send_messages_in_threads": "Send Messages in Threads",
    }
    return [irregular.get(name, name.replace("_", " ").title()) for name, on in permissions if on]
