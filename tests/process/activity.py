"""The real bot with its Activity turned on, beside a loopback Discord that has a server."""

import asyncio
import os
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

from bot import cli
from bot.web import sdk_bundle
from tests.loopback import BotProcess, Discord
from tests.process.probes import free_port

ENTRY = "tests.process.activity:run_with_bundle"


def run_with_bundle():
    """Only the tests in a browser need the real bundle, so the others name a file of their own."""
    sdk_bundle.PATH = Path(os.environ["TEST_BUNDLE"])
    cli.app()


@asynccontextmanager
async def activity_bot(directory, *, bundle=None, verified=False, env=None):
    """The bot is not started yet. It also has `url`, and `channel` in its server."""
    if bundle is None:
        (bundle := directory / "sdk.js").write_text("export {};")
    async with Discord(user_installs=True) as discord:
        discord.patience, discord.verified = 20, verified
        discord.activities.enable()
        url = f"http://127.0.0.1:{(port := free_port())}"
        usual = {
            "WORDCODE_WEB_URL": url,
            "WORDCODE_WEB_PORT": port,
            "WORDCODE_METRICS_PORT": free_port(),
            "WORDCODE_LETTER_TILES": "false",
            "DISCORD_CLIENT_SECRET": discord.activities.client_secret,
            "TEST_BUNDLE": bundle,
        }
        bot = BotProcess(discord, directory, env=usual | (env or {}), command=(ENTRY, "run"))
        bot.url, bot.channel = url, discord.guild("Club").channel("general")
        try:
            yield bot
        finally:
            await bot.kill()


async def start(bot):
    """Return once the bot calls itself healthy, which is when it has heard of all its servers."""
    await bot.start()
    await bot.discord.until(lambda: ("web", 1) in bot.discord.commands)
    health = f"http://127.0.0.1:{bot.env['WORDCODE_METRICS_PORT']}/healthz"
    async with asyncio.timeout(bot.discord.patience):
        while True:
            async with aiohttp.request("GET", health) as response:
                if response.ok:
                    return
            await asyncio.sleep(0.05)
