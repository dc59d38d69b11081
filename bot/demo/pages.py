"""The demo's browser page, and moving it between the channel and the players' DMs.

The simulator shows one channel at a time. So `/goto` offers links to a second, tiny server, which
reopens the page on the chosen place and redirects the browser to it.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

import discord
import simcord
from aiohttp import web
from discord import Interaction, app_commands
from simcord.backend.cdn import CDN_BASE

from bot.chat.client import WordCode
from bot.chat.drawing.pictures.tiles import draw_tile

CHANNEL = "#word-game"
_INSTRUCTIONS = (
    "These links show the channel or a player's DM, in a new tab. `/goto` brings them back.\n"
    "To try a challenge, run `/challenge` in the channel, and send its word from that player's DM."
)


class Page(NamedTuple):
    channel: Any
    viewers: Sequence[simcord.MemberActor | simcord.UserHandle]


class Pages:
    def __init__(self, bot: WordCode, port: int | None) -> None:
        self.places: dict[str, Page] = {}
        self.links_url = ""
        self._bot = bot
        self._port = port
        self._env: simcord.Env | None = None
        self._preview: Any = None
        self._closed: asyncio.Task[None] | None = None
        self.busy = asyncio.Lock()
        """The simulator does one thing at a time, so moving the page and its clock take turns."""

    @property
    def ended(self) -> bool:
        """Whether the visitor has ended the demo from the page."""
        return self._closed is not None and self._closed.done() and not self.busy.locked()

    async def show(self, env: simcord.Env, name: str) -> str:
        """Serve the page on this place, in place of any other, and return its address."""
        async with self.busy:
            if self._preview is not None:
                await self._preview.close()
            channel, viewers = self.places[name]
            assets = tile_pictures(self._bot)
            self._env, self._preview = (
                env,
                env.preview(
                    channel, viewers=viewers, layout="channel", assets=assets, port=self._port
                ),
            )
            await self._preview.__aenter__()
            self._closed = asyncio.create_task(self._preview.wait_closed())
            self._port = urlsplit(self._preview.url).port
            return str(self._preview.url)

    async def refresh(self) -> None:
        await self._preview.refresh()

    async def follow_link(self, request: web.Request) -> web.Response:
        name = request.match_info["place"]
        if self._env is None or name not in self.places:
            raise web.HTTPNotFound
        raise web.HTTPFound(await self.show(self._env, name))

    async def offer_links(self, interaction: Interaction) -> None:
        links = discord.ui.View()
        for name in self.places:
            links.add_item(discord.ui.Button(label=name, url=f"{self.links_url}/{quote(name)}"))
        await interaction.response.send_message(_INSTRUCTIONS, view=links)


@asynccontextmanager
async def serve_pages(bot: WordCode, port: int | None) -> AsyncIterator[Pages]:
    """Enter this before the bot starts, so that `/goto` is synced with the other commands."""
    pages, key = Pages(bot, port), secrets.token_urlsafe()
    description = "Demo only: move to the channel or to a player's DM"
    bot.tree.add_command(
        app_commands.Command(name="goto", description=description, callback=pages.offer_links)
    )
    app = web.Application()
    app.router.add_get(f"/{key}/{{place}}", pages.follow_link)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        pages.links_url = f"http://127.0.0.1:{runner.addresses[0][1]}/{key}"
        yield pages
    finally:
        await runner.cleanup()


def tile_pictures(bot: WordCode) -> dict[str, tuple[str, bytes]]:
    """Map each tile's URL to its picture, because the simulator does not keep uploads."""
    emoji = map(discord.PartialEmoji.from_str, bot.tiles.uploaded.values())
    return {
        f"{CDN_BASE}/emojis/{each.id}.png": (f"{each.name}.png", draw_tile(each.name))
        for each in emoji
    }
