"""`wordcode demo`: the real cogs in a browser page, against a simulated Discord."""

import asyncio
import signal
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

import wordlists
from bot.client import WordCode
from bot.config import CannotStart
from bot.services.runner import Services
from bot.storage.backends.sqlite.database import open_database
from bot.ui.art.tiles import draw_tile

PLAYERS = ("Player 1", "Player 2", "Player 3")


@asynccontextmanager
async def simulation(bot: WordCode) -> AsyncIterator[simcord.Env]:
    """Run the simulator on the bot's clock, with a timeout long enough for the solver."""
    env = simcord.Env(bot, settle_timeout=60)
    env.backend.edit_bot_profile("Word Code")
    env.backend.advance_clock(max(0.0, (bot.services.clock() - env.now()).total_seconds()))
    await env.start()
    try:
        yield env
    finally:
        await env.shutdown()
        bot.solver.close()


def tile_pictures(bot: WordCode) -> dict[str, tuple[str, bytes]]:
    """Map each tile's URL to its picture, because the simulator does not keep uploads."""
    emoji = map(discord.PartialEmoji.from_str, bot.tiles.ready.values())
    return {
        f"{CDN_BASE}/emojis/{each.id}.png": (f"{each.name}.png", draw_tile(each.name))
        for each in emoji
    }


async def run_demo(dm: bool, port: int | None, browser: bool, letter_tiles: bool) -> None:
    demo, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert demo is not None
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(demo.cancel))
    with TemporaryDirectory(prefix="wordcode-demo-") as folder, suppress(asyncio.CancelledError):
        async with open_database(Path(folder) / "demo.db") as database:
            services = Services(database, wordlists, clock=lambda: datetime.now(UTC))
            bot = WordCode(services, letter_tiles=letter_tiles, read_messages=False, shard_count=1)
            async with simulation(bot) as env:
                await _present(env, bot, dm, port, browser)


async def _present(
    env: simcord.Env, bot: WordCode, dm: bool, port: int | None, browser: bool
) -> None:
    users = [env.create_user(name) for name in PLAYERS]
    server = env.create_guild("Word Code demo", owner=users[0])
    channel = server.create_text_channel("word-code")
    members = [server.add_member(user) for user in users]
    await env.settle()
    if dm:
        await users[0].slash("help")
    else:
        await members[0].slash(channel, "help")
    preview = env.preview(
        users[0].dm_channel if dm else channel,
        viewers=users[:1] if dm else members,
        layout="channel",
        assets=tile_pictures(bot),
        port=port,
    )
    try:
        async with preview:
            print(f"Word Code demo: {preview.url}", flush=True)
            print("Type /play in the message box. Ctrl+C ends the demo.", flush=True)
            if browser:
                webbrowser.open(preview.url)
            await preview.wait_closed()
    except (OSError, simcord.SetupError) as error:
        raise CannotStart(f"The demo cannot be served (try another --port): {error}") from None
