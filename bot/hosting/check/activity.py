"""The check of the Activity. Each fault is only a warning, because the bot serves without it."""

import asyncio
from collections.abc import AsyncIterator, Iterator

from yarl import URL

from bot.chat.delivery.command_publisher import ENTRY_POINT, entry_points
from bot.chat.page.oauth import CodeRefused, OAuth, SecretRefused
from bot.hosting.application import PATIENCE, portal_page
from bot.hosting.check.findings import Finding, Status
from bot.hosting.check.installation import Installation
from bot.web import sdk_bundle

DISCORD_LAUNCHES = 2
"""With this handler on the entry point, Discord opens the Activity without asking the bot."""


async def check_activity(installation: Installation) -> Finding:
    settings = installation.settings
    if not settings.client_secret:
        return Finding(Status.OK, "The Activity is off. docs/web.md says how to turn it on.")
    secret = settings.client_secret.get_secret_value()
    faults = list(_faults_here(settings.web_url))
    # What is wrong on this machine is worth saying even without a login.
    if installation.application_id is not None or not faults:
        async with asyncio.timeout(PATIENCE):
            faults += [each async for each in _faults_in_portal(installation, secret)]
    if faults:
        problems, fixes = zip(*faults, strict=True)
        return Finding(Status.WARN, " ".join(problems), " ".join(fixes), faults=tuple(faults))
    user = installation.client.user
    if user and user.public_flags.verified_bot:
        who = "The bot is verified, so `Open board` launches it."
    else:
        who = (
            "The bot is not verified, so only its team and testers can launch it, in servers of "
            "under 25 members, and `Open board` stays a link."
        )
    host = URL(settings.web_url or "").raw_authority
    return Finding(
        Status.OK,
        f"The Activity is set up. {who} "
        f"This check cannot see the portal's URL mapping, which must lead from / to {host}.",
    )


def _faults_here(web_url: str | None) -> Iterator[tuple[str, str]]:
    if web_url is None:
        yield "The Activity needs the page, which is off.", "Set WORDCODE_WEB_URL."
    elif not web_url.startswith("https:"):
        yield "Discord opens an Activity only over HTTPS.", "Give the page an HTTPS address."
    if not sdk_bundle.is_made():
        yield "Discord's SDK is not bundled, so the Activity cannot open.", sdk_bundle.how_to_make()


async def _faults_in_portal(
    installation: Installation, secret: str
) -> AsyncIterator[tuple[str, str]]:
    app = installation.application
    oauth_page = portal_page(app, "oauth2")
    if not await _is_accepted(app.id, secret):
        yield "Discord refused DISCORD_CLIENT_SECRET.", f"Copy the client secret from {oauth_page}."
    if not app.redirect_uris:
        yield "The application has no redirect.", f"Add https://127.0.0.1 at {oauth_page}."
    if not app.flags.embedded:
        page = portal_page(app, "embedded/settings")
        yield "Activities are not enabled.", f"Enable them at {page}."
    elif DISCORD_LAUNCHES not in (
        each.get("handler") for each in await entry_points(installation.client)
    ):
        yield (
            "The application has no Launch entry that Discord handles itself.",
            f"Create a command of type {ENTRY_POINT} with handler {DISCORD_LAUNCHES}, as Discord's "
            'guide "Setting Up an Entry Point Command" shows.',
        )


async def _is_accepted(application_id: int, secret: str) -> bool:
    """Discord looks at the secret before the code, so a made-up code tests it and gets no token."""
    try:
        await OAuth(secret).exchange(application_id, "wordcode-check")
    except SecretRefused:
        return False
    except CodeRefused:
        pass
    return True
