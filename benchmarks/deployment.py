"""A real bot with many channels on the loopback Discord, and a fair comparison of several."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from bot.chat.drawing.pictures.tiles import tiles_of
from bot.game.language import ENGLISH
from tests.loopback import BotProcess, Channel, Discord, Player

CHANNELS, IN_FLIGHT, ROUNDS = 500, 50, 9
# The bot accepts these words and never draws them as secrets, so a game lasts ten guesses.
MISSES = ["aces", "bams", "cods", "drys", "fats", "kifs", "mals", "rees", "vims", "zeds"]


class Deployment:
    """500 channels with a player each. A player who moved between them would be asked which."""

    def __init__(self, discord: Discord, folder: Path, stack: AsyncExitStack, servers: int) -> None:
        self.discord, self.folder, self._stack = discord, folder, stack
        self.guilds = [discord.guild() for _ in range(servers)]
        self.channels = [
            self.guilds[number % servers].channel(f"room-{number}") for number in range(CHANNELS)
        ]
        self.players = [discord.user(f"Player {number}") for number in range(CHANNELS)]
        self.bots: list[BotProcess] = []

    async def start(self, *, uploads_tiles: bool = True, **options: Any) -> None:
        """Start one more process. The options are those of `BotProcess`."""
        bot = BotProcess(self.discord, self.folder, **options)
        self.bots.append(await self._stack.enter_async_context(bot))
        if uploads_tiles:
            await self.discord.until(lambda: len(self.discord.emojis) >= len(tiles_of(ENGLISH)))

    async def in_every_channel(self, act: Callable[[Player, Channel], Awaitable[object]]) -> None:
        """Act once in each channel, with `IN_FLIGHT` requests under way at a time."""

        async def visit_channels(first: int) -> None:
            for number in range(first, CHANNELS, IN_FLIGHT):
                await act(self.players[number], self.channels[number])

        await asyncio.gather(*map(visit_channels, range(IN_FLIGHT)))

    async def guesses_per_second(self) -> float:
        async def guess(word: str, player: Player, channel: Channel) -> None:
            answer = await player.slash(channel, "guess", word=word)
            assert not answer.ephemeral or answer.latency > 1, answer

        await self.in_every_channel(lambda player, channel: player.slash(channel, "play"))
        began = time.perf_counter()
        for word in MISSES:
            await self.in_every_channel(partial(guess, word))
        return CHANNELS * len(MISSES) / (time.perf_counter() - began)

    async def guess_times(self, during: Awaitable[object]) -> list[float]:
        """Time each guess of one player who guesses nonstop until `during` finishes."""
        other, times = asyncio.ensure_future(during), []
        player, channel = self.players[-1], self.channels[-1]
        while not other.done():
            await player.slash(channel, "play")
            times += [(await player.slash(channel, "guess", word=word)).latency for word in MISSES]
        await other
        return times

    def mebibytes(self, field: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.bots[0].pid}/status").read_text()
        return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) / 1024


@asynccontextmanager
async def open_deployment(servers: int = 1, shards: int = 1) -> AsyncIterator[Deployment]:
    """Yield a deployment that has no process yet."""
    async with AsyncExitStack() as stack:
        # Avoid the system's temporary folder. It may be held in memory, where a sync costs nothing.
        folder = stack.enter_context(TemporaryDirectory(dir=".", prefix=".load-"))
        discord = await stack.enter_async_context(Discord(keep=5000, shards=shards))
        discord.patience = 30
        yield Deployment(discord, Path(folder).resolve(), stack, servers)


async def compare(deployments: dict[str, Deployment]) -> None:
    """Compare each rate with the first. They take turns, so that other load affects them all.

    The first round is a warm-up and is not counted.
    """
    rounds = [
        [await deployment.guesses_per_second() for deployment in deployments.values()]
        for _ in range(ROUNDS + 1)
    ][1:]
    for place, name in enumerate(deployments):
        ratios = [rates[place] / rates[0] for rates in rounds]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        ratio = f", {median(ratios):.2f} of the first ({spread})" if place else ""
        print(f"{name}: {median(rates[place] for rates in rounds):.0f} guesses a second{ratio}")


def report(name: str, seconds: Sequence[float]) -> None:
    p99 = quantiles(seconds, n=100, method="inclusive")[-1]
    print(f"{name}: median {median(seconds) * 1e3:.1f} ms, 99th percentile {p99 * 1e3:.1f} ms")
