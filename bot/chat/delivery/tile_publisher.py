"""Uploading the letter tiles as the application's own emoji, a language at a time."""

import asyncio
import logging

import discord

from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.sender import Sender
from bot.chat.drawing.pictures.tiles import draw_tile, tiles_of
from bot.chat.drawing.renderers.theme import TileSet
from bot.game.language import ENGLISH, Language
from bot.storage.coordination import Coordinator

UPLOADING_TILES = Purpose("Uploading letter tiles", Priority.REMINDER)

log = logging.getLogger(__name__)


class TilePublisher:
    def __init__(
        self,
        client: discord.Client,
        coordinator: Coordinator,
        sender: Sender,
        outbox: Outbox,
        *,
        enabled: bool,
    ) -> None:
        self.uploaded: dict[str, str] = {}
        """How to write each of the application's emoji in a message, by name."""
        self._client = client
        self._coordinator = coordinator
        self._enabled = enabled
        self._wanted = {ENGLISH: None}
        self._ready: dict[Language, TileSet] = {}
        self._sender = sender
        self._outbox = outbox

    def of(self, language: Language) -> TileSet:
        """Return a language's tiles. Until all are uploaded this is empty, and squares are used."""
        if self._enabled and not self._is_complete(language) and language not in self._wanted:
            self._wanted[language] = None
            self._outbox.update(UPLOADING_TILES, None, self._upload_wanted)
        return self._ready.get(language, {})

    async def upload_missing(self) -> None:
        """Upload the tiles of every language that has been used. A later call retries a failure."""
        self._outbox.update(UPLOADING_TILES, None, self._upload_wanted)

    async def _upload_wanted(self) -> None:
        if self._enabled and not all(map(self._is_complete, self._wanted)):
            async with self._coordinator.lease("tiles"):
                await self._upload([tile for each in self._wanted for tile in tiles_of(each)])

    async def _read_uploaded(self) -> None:
        existing = await self._client.fetch_application_emojis()
        self.uploaded = {each.name: str(each) for each in existing}

    async def _upload(self, names: list[str]) -> None:
        await self._sender.call(self._read_uploaded)
        missing = [name for name in dict.fromkeys(names) if name not in self.uploaded]
        if missing:
            log.info("Uploading %d letter tiles; boards use squares until then", len(missing))
        for name in missing:
            await self._upload_one(name, await asyncio.to_thread(draw_tile, name))

    async def _upload_one(self, name: str, image: bytes) -> None:
        may_have_arrived = False

        async def upload() -> None:
            nonlocal may_have_arrived
            if may_have_arrived:
                await self._read_uploaded()
            may_have_arrived = True
            if name not in self.uploaded:
                emoji = await self._client.create_application_emoji(name=name, image=image)
                self.uploaded[name] = str(emoji)

        await self._sender.call(upload)

    def _is_complete(self, language: Language) -> bool:
        if language not in self._ready and tiles_of(language).keys() <= self.uploaded.keys():
            names = tiles_of(language)
            self._ready[language] = {tile: self.uploaded[name] for name, tile in names.items()}
        return language in self._ready
