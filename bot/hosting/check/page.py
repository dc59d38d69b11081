"""The check of the page: its port, its public address, and the settings that go with them."""

import ipaddress

import aiohttp
from yarl import URL

from bot.hosting.check.findings import Finding, Status
from bot.hosting.check.installation import Installation
from bot.hosting.page import PortInUse, listen, reachable_url

LONGEST_WAIT = 5


async def check_page(installation: Installation) -> Finding:
    settings = installation.settings
    if settings.web_url is None:
        return Finding(Status.OK, "The page is off. Setting WORDCODE_WEB_URL turns it on.")
    url, local = settings.web_url, reachable_url(settings.web_host, settings.web_port)
    try:
        listen(settings.web_host, settings.web_port).close()
    except PortInUse:
        if not await _is_the_page(local):
            raise
    else:
        return doubt_about(url, settings.web_proxies) or Finding(
            Status.WARN,
            f"Port {settings.web_port} is free, so the page is not running and {url} is untested.",
            "Start the bot, and check again.",
        )
    if not await _is_the_page(url):
        return Finding(
            Status.WARN,
            f"The page is running, but this machine cannot reach it at {url}.",
            f"Point your tunnel or proxy at {local}.",
        )
    return doubt_about(url, settings.web_proxies) or Finding(
        Status.OK, f"The page answers at {url}."
    )


def doubt_about(url: str, proxies: int) -> Finding | None:
    address = URL(url)
    if _is_local(address.host or ""):
        return Finding(
            Status.WARN,
            f"Players outside this machine or its network cannot open {url}.",
            "docs/web.md says how to get a public address.",
        )
    if address.scheme == "http":
        return Finding(
            Status.WARN,
            f"{url} has no HTTPS, so others on a player's network could sign in as them.",
            "docs/web.md says how to get an HTTPS address.",
        )
    if not proxies:
        return Finding(
            Status.WARN,
            "HTTPS needs a proxy, but none is counted, so all guests share one visitor's limits.",
            "Set WORDCODE_WEB_PROXIES to 1, or to the number of proxies in front of the page.",
        )
    return None


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local"))


async def _is_the_page(url: str) -> bool:
    timeout = aiohttp.ClientTimeout(LONGEST_WAIT)
    try:
        async with aiohttp.request(
            "GET", f"{url}/api/session", timeout=timeout, allow_redirects=False
        ) as response:
            answer = await response.json()
    except (aiohttp.ClientError, TimeoutError, ValueError):
        return False
    return isinstance(answer, dict) and {"player", "open"} <= answer.keys()
