"""What the checks share. Asking for a part that is not there skips the check that asked."""

from contextlib import AsyncExitStack

import aiohttp
import discord

from bot.hosting.application import application_of, logged_in
from bot.hosting.check.findings import Skipped
from bot.hosting.clock_watch import follow_discords_time
from bot.hosting.settings import Settings, load_settings
from bot.hosting.tokens import token_in
from bot.services.clock import Clock


class Installation:
    def __init__(self, stack: AsyncExitStack) -> None:
        self.stack = stack
        """What is put on this is closed after the last check."""
        self.clock = Clock()
        self._settings: Settings | None = None
        self._client: discord.Client | None = None

    def load_settings(self) -> None:
        self._settings = load_settings()

    async def log_in(self) -> None:
        hooks = aiohttp.TraceConfig()
        follow_discords_time(hooks, self.clock)
        login = logged_in(token_in(self.settings), hooks)
        self._client = await self.stack.enter_async_context(login)

    @property
    def settings(self) -> Settings:
        if self._settings is None:
            raise Skipped("This needs valid settings.")
        return self._settings

    @property
    def client(self) -> discord.Client:
        if self._client is None:
            raise Skipped("This needs a login to Discord.")
        return self._client

    @property
    def application(self) -> discord.AppInfo:
        return application_of(self.client)

    @property
    def application_id(self) -> int | None:
        return self._client.application_id if self._client else None
