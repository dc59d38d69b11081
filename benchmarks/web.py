"""Measure the page of the real bot process, beside a local fake Discord. This needs Linux.

Usage: python -m benchmarks.web [load] [bytes] [--pages 1000] [--servers 50] [--rate 100]
"""

import argparse
import asyncio
import gc
import os
import random
import re
import resource
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiohttp

from benchmarks.deployment import Deployment, open_deployment, report
from tests.loopback import BotProcess, Channel, Player
from tests.process.probes import free_port

# The bot accepts these words and never draws them as secrets, so each daily takes all six.
MISSES = ("aahed", "abaci", "cwtch", "crwth", "phpht", "xylyl")
SIGNING_IN_AT_ONCE = 10


class Tab:
    """What a browser does on the daily: it holds a WebSocket, and posts each guess."""

    def __init__(self, url: str, name: str) -> None:
        self.name, self.game_id, self.frames = name, 0, 0
        self.sent_at: list[float] = []
        self.seen_at: dict[tuple[str, int], float] | None = None
        """If this is set, it gets the time at which each row of another player first showed."""
        self.http = aiohttp.ClientSession(
            url,
            headers={"Origin": url},
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            connector=aiohttp.TCPConnector(keepalive_timeout=300),
        )

    async def sign_in(self, link: str) -> None:
        body = {"link": link.partition("#link=")[2]}
        while True:
            async with self.http.post("/api/session", json=body) as response:
                # The bot asks Discord about only so many members a minute, and only once ready.
                if response.status != 429 and (await response.json()).get("kind") != "Busy":
                    assert (await response.json()).get("server"), await response.text()
                    break
            await asyncio.sleep(1)

    async def open(self, link: str) -> aiohttp.ClientWebSocketResponse:
        await self.sign_in(link)
        async with self.http.post("/api/games/daily", json={}, raise_for_status=True) as response:
            self.game_id = (await response.json())["board"]["id"]
        socket = await self.http.ws_connect("/api/live")
        await socket.send_json({"watch": self.game_id})
        assert (await socket.receive_json())["type"] == "board"
        return socket

    async def listen(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for frame in socket:
            self.frames += 1
            if self.seen_at is not None:
                for each in frame.json().get("players", ()):
                    for row in range(len(each["marks"])):
                        self.seen_at.setdefault((each["name"], row), time.perf_counter())

    async def guess(self, turn: int, due: float) -> float:
        """Return the time from when the guess was due, so that a late start counts against it."""
        self.sent_at.append(due)
        path, body = f"/api/games/{self.game_id}/guess", {"word": MISSES[turn], "id": str(turn)}
        async with self.http.post(path, json=body, raise_for_status=True) as response:
            assert len((await response.json())["board"]["rows"]) == turn + 1
        return time.perf_counter() - due


@asynccontextmanager
async def bot_with_page(servers: int) -> AsyncIterator[tuple[Deployment, str]]:
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    async with open_deployment(servers) as deployment:
        env = {"WORDCODE_WEB_URL": url, "WORDCODE_WEB_PORT": port, "WORDCODE_LETTER_TILES": "false"}
        await deployment.start(env=env, uploads_tiles=False)
        yield deployment, url


async def link_for(player: Player, channel: Channel) -> str:
    return str((await player.slash(channel, "web")).message.buttons["Open board"]["url"])


async def load(pages: int, servers: int, rate: int) -> None:
    async with bot_with_page(servers) as (deployment, url), AsyncExitStack() as stack:
        tabs = [Tab(url, f"Visitor {number}") for number in range(pages)]
        for tab in tabs:
            stack.push_async_callback(tab.http.close)
        listening, turns = [], asyncio.Semaphore(SIGNING_IN_AT_ONCE)

        async def open_tab(number: int) -> None:
            tab, channel = tabs[number], deployment.channels[number % servers]
            async with turns:
                socket = await tab.open(await link_for(deployment.discord.user(tab.name), channel))
            listening.append(asyncio.create_task(tab.listen(socket)))
            stack.callback(listening[-1].cancel)

        # The first page of each server loads the word lists, and then times the others' grids.
        await asyncio.gather(*map(open_tab, range(servers)))
        for tab in tabs[:servers]:
            tab.seen_at = {}
        before = deployment.mebibytes()
        await asyncio.gather(*map(open_tab, range(servers, pages)))
        await asyncio.sleep(2)
        opened, frames = deployment.mebibytes(), sum(tab.frames for tab in tabs)

        began, cpu = time.monotonic(), cpu_seconds(deployment.bots[0])
        times = await play(tabs, rate)
        seconds, cpu = time.monotonic() - began, cpu_seconds(deployment.bots[0]) - cpu
        await asyncio.sleep(2)
        assert not any(each.done() for each in listening), "The bot closed a page's WebSocket."

        print(f"{pages:,} pages in {servers} servers, {len(times) / seconds:.0f} guesses a second")
        report(f"A guess ({len(times):,} in all)", times)
        report("Until it shows beside another's daily", delays(tabs, servers))
        print(f"The bot's CPU for each guess: {cpu / len(times) * 1e3:.1f} ms")
        print(f"Frames a second: {(sum(tab.frames for tab in tabs) - frames) / seconds:,.0f}")
        report_calls(deployment, began, began + (len(MISSES) - 1) * pages / rate)
        for when, now in (("open", opened), ("played", deployment.mebibytes())):
            each = (now - before) * 1024 / (pages - servers)
            print(f"Memory with every page {when}: {now:.0f} MiB, {each:.0f} KiB for each page")


async def play(tabs: list[Tab], rate: int) -> list[float]:
    """Send guesses at a steady rate, whether or not the earlier ones have been answered."""
    order, guesses, began = random.Random(0).sample(tabs, len(tabs)), [], time.perf_counter()
    latest: dict[Tab, asyncio.Task[float]] = {}

    async def in_turn(tab: Tab, turn: int, due: float, last: asyncio.Task[float] | None) -> float:
        if last is not None:
            await last
        return await tab.guess(turn, due)

    for turn in range(len(MISSES)):
        for tab in order:
            due = began + len(guesses) / rate
            await asyncio.sleep(due - time.perf_counter())
            latest[tab] = asyncio.create_task(in_turn(tab, turn, due, latest.get(tab)))
            guesses.append(latest[tab])
    return await asyncio.gather(*guesses)


def report_calls(deployment: Deployment, began: float, endings_began: float) -> None:
    """A game's end changes its server's daily card, so the last guesses are counted apart."""
    calls = [call for call in deployment.discord.calls if call.at >= began]
    late = Counter(re.sub(r"\d+", "ID", call.route) for call in calls if call.at >= endings_began)
    print(f"Calls to Discord before any game ended: {len(calls) - late.total()}")
    print(f"Calls to Discord as the games ended: {late.total()} {dict(late) or ''}")


def cpu_seconds(bot: BotProcess) -> float:
    fields = Path(f"/proc/{bot.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def delays(tabs: list[Tab], servers: int) -> list[float]:
    by_name = {tab.name: tab for tab in tabs}
    return [
        seen_at - by_name[name].sent_at[row]
        for tab in tabs[:servers]
        for (name, row), seen_at in (tab.seen_at or {}).items()
    ]


async def first_board() -> None:
    """Count all that Chromium fetches, headers included, when a new player follows a link."""
    # This is imported late, so that the other part needs no browser.
    from tests.browser.pages import open_chromium

    async with bot_with_page(1) as (deployment, _), open_chromium() as chromium:
        page = await chromium.new_page(viewport={"width": 390, "height": 844})
        requests, frames = [], []
        page.on("requestfinished", lambda request: requests.append(request))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
        await page.goto(await link_for(deployment.players[0], deployment.channels[0]))
        await page.wait_for_selector("[data-board]")
        await page.wait_for_load_state("networkidle")
        sizes = [await each.sizes() for each in requests]
        bodies = sum(each["responseBodySize"] for each in sizes) + sum(map(len, frames))
        headers = sum(each["responseHeadersSize"] for each in sizes)
        print(
            f"To the first playable board: {(bodies + headers) / 1000:.1f} KB in {len(sizes)} "
            f"requests, of which {headers / 1000:.1f} KB are headers"
        )


def prepare_for_many_pages() -> None:
    # This process plays every page, so a pause for its own garbage would count against the bot.
    gc.disable()
    # Each page holds two connections. The bot's process inherits this limit.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", default=["load", "bytes"])
    for name, default in {"pages": 1000, "servers": 50, "rate": 100}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    chosen = parser.parse_args()
    if not set(chosen.parts) <= {"load", "bytes"} or chosen.pages <= chosen.servers:
        parser.error("name load or bytes, and give more pages than servers")
    prepare_for_many_pages()
    if "load" in chosen.parts:
        asyncio.run(load(chosen.pages, chosen.servers, chosen.rate))
    if "bytes" in chosen.parts:
        asyncio.run(first_board())


if __name__ == "__main__":
    main()
