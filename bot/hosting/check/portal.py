"""The checks of what Discord holds: the token, the portal's settings, commands and tiles."""

import asyncio
from collections.abc import Set

from bot.chat.drawing.pictures.tiles import tiles_of
from bot.game.language import ENGLISH
from bot.hosting.application import (
    PATIENCE,
    has_message_content,
    invite_link,
    missing_from_add_app,
    portal_page,
)
from bot.hosting.check.findings import Finding, Status
from bot.hosting.check.installation import Installation
from bot.hosting.check.machine import counted
from bot.hosting.check.slash_commands import wanted_and_registered

SERVERS_A_PAGE = 200
IDS_SHOWN = 5


async def check_token(installation: Installation) -> Finding:
    await installation.log_in()
    app = installation.application
    return Finding(Status.OK, f"Discord accepts the token of {app.name} ({app.id}).")


async def check_intent(installation: Installation) -> Finding:
    app, wanted = installation.application, installation.settings.read_messages
    if wanted is False:
        return Finding(Status.OK, "WORDCODE_READ_MESSAGES is false, so typed words are not read.")
    if has_message_content(app):
        return Finding(Status.OK, "Message Content is on, so typing a word can be a guess.")
    fix = f"Run `wordcode setup`, or turn it on at {portal_page(app, 'bot')}. Then restart the bot."
    if wanted:
        return Finding(
            Status.FAIL, "Message Content is off, but WORDCODE_READ_MESSAGES needs it.", fix
        )
    return Finding(Status.WARN, "Message Content is off, so typing a word does nothing.", fix)


async def check_install(installation: Installation) -> Finding:
    app = installation.application
    if app.bot_require_code_grant:
        return Finding(
            Status.WARN,
            "The invite link cannot add the bot, because it requires an OAuth2 code grant.",
            f"Turn that off at {portal_page(app, 'bot')}.",
        )
    problems = []
    if missing := missing_from_add_app(app):
        problems.append(f'"Add App" does not ask for: {", ".join(missing)}.')
    if app.user_integration_config is None:
        problems.append("User installs are off, so nobody can play in a group DM.")
    if problems:
        return Finding(Status.WARN, " ".join(problems), "Run `wordcode setup`.")
    if not app.bot_public:
        add_app = "The bot is private, so only you can add it to a server."
    elif app.custom_install_url:
        add_app = '"Add App" opens your custom install URL, which is not tested.'
    else:
        add_app = '"Add App" adds the bot with its permissions.'
    return Finding(Status.OK, f"{add_app} User installs are on.")


async def check_commands(installation: Installation) -> Finding:
    app = installation.application
    if app.interactions_endpoint_url:
        return Finding(
            Status.FAIL,
            "Discord sends commands to an Interactions Endpoint URL, and not to the bot.",
            f"Clear that field at {portal_page(app, 'information')}.",
        )
    wanted, registered = await wanted_and_registered(installation.client)
    fix = "Start or restart the bot, which sends them."
    if not registered:
        return Finding(Status.WARN, "Discord has none of the commands yet.", fix)
    differences = {
        "Discord lacks these commands": wanted.keys() - registered.keys(),
        "Discord has other options for": {
            name for name in wanted.keys() & registered.keys() if wanted[name] != registered[name]
        },
        "Discord has commands that this release lacks": registered.keys() - wanted.keys(),
    }
    problems = [
        f"{what}: /{', /'.join(sorted(names))}." for what, names in differences.items() if names
    ]
    if problems:
        return Finding(Status.WARN, " ".join(problems), fix)
    return Finding(Status.OK, f"Discord has all {len(wanted)} slash commands, with their options.")


async def check_tiles(installation: Installation) -> Finding:
    if not installation.settings.letter_tiles:
        return Finding(Status.OK, "WORDCODE_LETTER_TILES is false, so boards use plain squares.")
    async with asyncio.timeout(PATIENCE):
        emoji = await installation.client.fetch_application_emojis()
    wanted = tiles_of(ENGLISH).keys()
    found = wanted & {each.name for each in emoji}
    if found == wanted:
        return Finding(Status.OK, f"Discord has all {len(wanted)} English letter tiles.")
    return Finding(
        Status.WARN,
        f"Discord has {len(found)} of {len(wanted)} letter tiles, so boards use plain squares.",
        "Leave the bot running: it uploads the rest, and logs any that Discord refuses.",
    )


async def count_servers(installation: Installation) -> Finding:
    app, listed = installation.application, installation.settings.servers
    async with asyncio.timeout(PATIENCE):
        joined = {each.id async for each in installation.client.fetch_guilds(limit=SERVERS_A_PAGE)}
    if not joined:
        fix = f"Add it to one with {invite_link(app)}"
        return Finding(Status.WARN, "The bot is in no server.", fix, counts={"servers": 0})
    count, is_complete = len(joined), len(joined) < SERVERS_A_PAGE
    if not is_complete:
        # Listing them all would take requests away from a large bot that is running.
        count = max(count, app.approximate_guild_count)
    message = f"The bot is in {'' if is_complete else 'about '}{counted(count, 'server')}."
    problems = []
    if listed and (refused := joined - listed):
        problems.append(f"It refuses {_ids(refused)}, which WORDCODE_SERVERS does not name.")
    if listed and is_complete and (absent := listed - joined):
        problems.append(f"WORDCODE_SERVERS names {_ids(absent)}, which the bot is not in.")
    if problems:
        fix = "If an id is mistyped or missing, correct it and restart the bot."
        return Finding(Status.WARN, " ".join([message, *problems]), fix, counts={"servers": count})
    return Finding(Status.OK, message, counts={"servers": count})


def _ids(server_ids: Set[int]) -> str:
    shown = ", ".join(map(str, sorted(server_ids)[:IDS_SHOWN]))
    hidden = len(server_ids) - IDS_SHOWN
    return f"{shown} and {hidden} more" if hidden > 0 else shown
