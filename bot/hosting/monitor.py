"""The HTTP server for `/metrics` and `/healthz`."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.hosting.settings import CannotStart
from bot.metrics import Metrics
from bot.services import upkeep
from bot.services.runner import Services
from bot.storage.errors import DatabaseUnavailable

MEASURE_EVERY = 0.25
"""Seconds between measurements of the event loop's delay."""
HEARTBEAT_WAIT = 4
"""A database that takes more seconds than this to write is reported as down."""


class Monitor:
    def __init__(self, services: Services) -> None:
        self.metrics = Metrics()
        self.checks: dict[str, Callable[[], bool]] = {"gateway": lambda: False}
        """Whether each front end is working, by the name that `/healthz` gives it."""
        self._services = services

    @asynccontextmanager
    async def serving(self, host: str, port: int) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/metrics", self._metrics), web.get("/healthz", self._health)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        measuring = asyncio.create_task(self._measure_delay())
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except (OSError, UnicodeError) as error:
                raise CannotStart(
                    f"WORDCODE_METRICS_HOST and WORDCODE_METRICS_PORT cannot be served: {error}."
                ) from None
            yield
        finally:
            measuring.cancel()
            await runner.cleanup()

    async def _metrics(self, _: web.Request) -> web.Response:
        body = generate_latest(self.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _health(self, _: web.Request) -> web.Response:
        results = {name: check() for name, check in self.checks.items()}
        results["database"] = await self._is_writable()
        if self._services.clock.is_wrong():
            results["clock"] = False
        return web.json_response(results, status=200 if all(results.values()) else 503)

    async def _is_writable(self) -> bool:
        try:
            await asyncio.wait_for(self._services.write(upkeep.heartbeat), HEARTBEAT_WAIT)
        except (DatabaseUnavailable, TimeoutError):
            return False
        # The heartbeat touches few pages, so it can succeed in a file that is damaged elsewhere.
        return not self._services.database.damaged

    async def _measure_delay(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + MEASURE_EVERY
            await asyncio.sleep(MEASURE_EVERY)
            self.metrics.loop_delay.observe(max(0.0, loop.time() - due))
