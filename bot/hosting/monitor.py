"""The HTTP server for `/metrics` and `/healthz`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.chat.client import WordCode
from bot.hosting.settings import CannotStart
from bot.services import upkeep
from bot.storage.errors import DatabaseUnavailable

MEASURE_EVERY = 0.25
"""Seconds between measurements of the event loop's delay."""
HEARTBEAT_WAIT = 4
"""A database that takes more seconds than this to write is reported as down."""


@asynccontextmanager
async def monitoring(bot: WordCode, host: str, port: int) -> AsyncIterator[None]:
    async def metrics(_: web.Request) -> web.Response:
        body = generate_latest(bot.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def health(_: web.Request) -> web.Response:
        checks = {"gateway": _connected(bot), "database": await _writable(bot)}
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    app = web.Application()
    app.add_routes([web.get("/metrics", metrics), web.get("/healthz", health)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    measuring = asyncio.create_task(_measure_delay(bot))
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


def _connected(bot: WordCode) -> bool:
    return bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())


async def _writable(bot: WordCode) -> bool:
    try:
        await asyncio.wait_for(bot.services.write(upkeep.heartbeat), HEARTBEAT_WAIT)
    except (DatabaseUnavailable, TimeoutError):
        return False
    # The heartbeat touches few pages, so it can succeed in a file that is damaged elsewhere.
    return not bot.services.database.damaged


async def _measure_delay(bot: WordCode) -> None:
    loop = asyncio.get_running_loop()
    while True:
        due = loop.time() + MEASURE_EVERY
        await asyncio.sleep(MEASURE_EVERY)
        bot.metrics.loop_delay.observe(max(0.0, loop.time() - due))
