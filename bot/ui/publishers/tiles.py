"""Uploading the letter tiles as the application's own emoji."""

import asyncio
import logging

import discord

from bot.ui.art.tiles import TILES, draw_tile
from bot.ui.renderers.theme import TileSet

log = logging.getLogger(__name__)


class TilePublisher:
    def __init__(self) -> None:
        self.ready: TileSet = {}
        """How to write each tile in a message. This is empty until all are uploaded."""

    async def upload_missing(self, client: discord.Client) -> None:
        emoji = {each.name: each for each in await client.fetch_application_emojis()}
        missing = [name for name in TILES if name not in emoji]
        if missing:
            log.info("Uploading %d letter tiles; boards use squares until then", len(missing))
        for name in missing:
            image = await asyncio.to_thread(draw_tile, name)
            emoji[name] = await client.create_application_emoji(name=name, image=image)
        self.ready = {tile: str(emoji[name]) for name, tile in TILES.items()}
