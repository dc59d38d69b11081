"""The demo's browser page, and moving it between the channel and the players' DMs.

The browser talks to a small server of ours, which stands in front of the simulator's. It has two
jobs. It holds a visitor's action while the clock ticks, because the simulator would answer that
action with an error, after which its page accepts no other. And as the simulator shows one channel
at a time, it serves the links of `/goto`, which reopen the page on the chosen place.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext
from functools import cache, partial
from typing import Any, NamedTuple
from urllib.parse import quote

import aiohttp
import discord
import simcord
from aiohttp import web
from discord import Interaction, app_commands
from simcord.backend.cdn import CDN_BASE
from yarl import URL

from bot.chat.client import WordCode
from bot.chat.drawing.pictures.tiles import draw_tile
from bot.demo.relay import LARGEST_REQUEST, relay

CHANNEL = "#word-game"
_INSTRUCTIONS = (
    "These links show the channel or a player's DM, in a new tab. `/goto` brings them back.\n"
    "To try a challenge, run `/challenge` in the channel, and send its word from that player's DM."
)
_STYLE_CORRECTIONS = b"""
.channel-composer { grid-template-columns: minmax(0, 1fr); }
.command-option-input { box-sizing: content-box; }
"""
"""Without these, a long description pushes Send off a narrow screen, and a short value is cut."""
_picture_of = cache(draw_tile)


class Page(NamedTuple):
    channel: Any
    viewers: Sequence[simcord.MemberActor | simcord.UserHandle]


class Pages:
    def __init__(self, bot: WordCode) -> None:
        self.places: dict[str, Page] = {}
        self.links_url = ""
        self._bot = bot
        self._simulator_url: URL | None = None
        self._env: simcord.Env | None = None
        self._preview: Any = None
        self._tiles: set[bytes] = set()
        self._closed: asyncio.Task[None] | None = None
        self.busy = asyncio.Lock()
        """The simulator does one thing at a time, so actions, ticks and moves take turns."""

    @property
    def is_open(self) -> bool:
        return self._closed is not None and not self._closed.done()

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
            self._tiles = {picture for _, picture in assets.values()}
            self._env, self._preview = (
                env,
                env.preview(channel, viewers=viewers, layout="channel", assets=assets),
            )
            await self._preview.__aenter__()
            self._closed = asyncio.create_task(self._preview.wait_closed())
            self._simulator_url = URL(self._preview.url)
            return str(self._simulator_url.with_port(URL(self.links_url).port))

    async def refresh(self) -> None:
        await self._preview.refresh()

    async def pass_on(self, session: aiohttp.ClientSession, request: web.Request) -> web.Response:
        """The page only reads with GET, so those requests need not wait for a turn."""
        async with nullcontext() if request.method == "GET" else self.busy:
            if self._simulator_url is None:
                raise web.HTTPServiceUnavailable
            return await relay(session, request, self._simulator_url)

    async def correct_style(
        self, session: aiohttp.ClientSession, request: web.Request
    ) -> web.Response:
        response = await self.pass_on(session, request)
        if response.status == web.HTTPOk.status_code and isinstance(response.body, bytes):
            response.body += _STYLE_CORRECTIONS
        return response

    async def serve_picture(
        self, session: aiohttp.ClientSession, request: web.Request
    ) -> web.Response:
        """Send the bot's own tiles as they are, and let the simulator check any other picture.

        It checks one picture at a time, each in a new process, so a board would take seconds.
        """
        if not request.query:
            as_download = request.clone(rel_url=request.rel_url.with_query(download=1))
            response = await self.pass_on(session, as_download)
            if isinstance(response.body, bytes) and response.body in self._tiles:
                return response
        return await self.pass_on(session, request)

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
    pages, key = Pages(bot), secrets.token_urlsafe()
    description = "Demo only: move to the channel or to a player's DM"
    bot.tree.add_command(
        app_commands.Command(name="goto", description=description, callback=pages.offer_links)
    )
    session = aiohttp.ClientSession(auto_decompress=False)
    app = web.Application(client_max_size=LARGEST_REQUEST)
    app.router.add_get(f"/{key}/{{place}}", pages.follow_link)
    app.router.add_get("/preview.css", partial(pages.correct_style, session))
    app.router.add_get("/api/assets/{asset}", partial(pages.serve_picture, session))
    app.router.add_route("*", "/{path:.*}", partial(pages.pass_on, session))
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port or 0).start()
        pages.links_url = f"http://127.0.0.1:{runner.addresses[0][1]}/{key}"
        yield pages
    finally:
        await runner.cleanup()
        await session.close()


def tile_pictures(bot: WordCode) -> dict[str, tuple[str, bytes]]:
    """Map each tile's URL to its picture, because the simulator does not keep uploads."""
    emoji = map(discord.PartialEmoji.from_str, bot.tiles.uploaded.values())
    return {
        f"{CDN_BASE}/emojis/{each.id}.png": (f"{each.name}.png", _picture_of(each.name))
        for each in emoji
    }
