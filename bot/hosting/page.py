"""Listening for the page's visitors."""

import errno
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from yarl import URL

from bot.chat.page.links import Page
from bot.hosting.settings import CannotStart
from bot.services.timekeeper import Timekeeper
from bot.web import sdk_bundle
from bot.web.app import build_app
from bot.web.server_log import SERVER_LOG
from bot.web.site import SIGNER, Site

SHUTDOWN_WAIT = 1.0
"""Seconds that the page's unfinished requests get at shutdown."""
BACKLOG = 1024
"""After a restart, every open page reconnects at about the same time."""


class PortInUse(CannotStart):
    """Another program is listening on the page's port."""


def listen(host: str, port: int, port_setting: str = "WORDCODE_WEB_PORT") -> socket.socket:
    """Take the port, or any free one if it is 0. An error tells the operator what to change."""
    try:
        # IPv4 comes first, because a proxy that is pointed at localhost usually means 127.0.0.1.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise PortInUse(
                f"The page cannot use port {port}, because another program has it. "
                f"Stop that program, or choose another port with {port_setting}."
            ) from None
        if code == errno.EACCES:
            raise CannotStart(
                f"This user may not listen on port {port}. Choose one above 1023 with "
                f"{port_setting}, and put a proxy in front of it."
            ) from None
        raise CannotStart(
            "WORDCODE_WEB_HOST is not an address of this machine. Give 127.0.0.1 for this machine "
            "alone, or 0.0.0.0 for its network. The public address goes in WORDCODE_WEB_URL."
        ) from None


def local_url(listener: socket.socket) -> str:
    """Return the address at which a browser on this machine finds the page."""
    return reachable_url(*listener.getsockname()[:2])


def reachable_url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return str(URL.build(scheme="http", host=host, port=port))


@asynccontextmanager
async def serving_page(site: Site, listener: socket.socket) -> AsyncIterator[Page]:
    """Yield what the chat needs in order to link to the page."""
    # There is no access log, because it would keep visitors' addresses.
    runner = web.AppRunner(
        build_app(site), access_log=None, logger=SERVER_LOG, shutdown_timeout=SHUTDOWN_WAIT
    )
    await runner.setup()
    timekeeper = Timekeeper(site.services)
    try:
        await timekeeper.start()
        await web.SockSite(runner, listener, backlog=BACKLOG).start()
        has_activity = site.activity is not None and sdk_bundle.is_made()
        yield Page(site.public_url, runner.app[SIGNER], has_activity)
    finally:
        await runner.cleanup()
        await timekeeper.stop()
