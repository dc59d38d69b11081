"""Measure the real bot process under load, against a local fake Discord. This needs Linux.

Usage: python -m benchmarks.load [rate] [history] [solver] [memory]
"""

import asyncio
import re
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import wordlists
from benchmarks import history
from bot.game.days import Period
from bot.game.language import ENGLISH
from bot.services.context import Actor, Place
from bot.services.runner import Services
from bot.services.scores import leaderboards, stats
from bot.storage.backends.sqlite.database import open_database
from bot.storage.queries.credits import LeaderboardKind
from bot.storage.queries.players import Person
from bot.ui.art.tiles import tiles_of
from tests.loopback import BotProcess, Channel, Discord, Player

CHANNELS, IN_FLIGHT, ROUNDS = 500, 50, 9
# These words are accepted but are never secrets, so every game lasts ten guesses and is then
# scored.
MISSES = sorted(wordlists.guesses(4) - set(wordlists.secrets(4)))[::400][:10]


class Deployment:
    """A running bot, and one Discord server with 500 channels and 50 players."""

    bot: BotProcess

    def __init__(self, discord: Discord) -> None:
        self.discord = discord
        self.guild = discord.guild()
        self.channels = [self.guild.channel(f"room-{number}") for number in range(CHANNELS)]
        self.players = [discord.user(f"Player {number}") for number in range(IN_FLIGHT)]

    async def in_every_channel(self, act: Callable[[Player, Channel], Awaitable[object]]) -> None:
        """Act once in each channel, with each player doing one thing at a time."""

        async def visit_channels(place: int, player: Player) -> None:
            for channel in self.channels[place::IN_FLIGHT]:
                await act(player, channel)

        await asyncio.gather(*(visit_channels(*each) for each in enumerate(self.players)))

    async def guesses_per_second(self) -> float:
        await self.in_every_channel(lambda player, channel: player.slash(channel, "play"))
        began = time.perf_counter()
        for word in MISSES:
            await self.in_every_channel(
                lambda who, where, word=word: who.slash(where, "guess", word=word)
            )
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
        status = Path(f"/proc/{self.bot.pid}/status").read_text()
        return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) / 1024


@asynccontextmanager
async def open_deployment(
    baseline: str = "", with_history: bool = False
) -> AsyncIterator[Deployment]:
    async with AsyncExitStack() as stack:
        # Avoid the system's temporary folder. It may be held in memory, where a sync costs nothing.
        folder = stack.enter_context(TemporaryDirectory(dir=".", prefix=".load-"))
        deployment = Deployment(await stack.enter_async_context(Discord(keep=5000)))
        deployment.discord.patience = 30
        command = ("benchmarks.baseline_bot:main", baseline) if baseline else ("bot.cli:app", "run")
        deployment.bot = BotProcess(deployment.discord, folder, command=command)
        if with_history:
            ids = [channel.id for channel in deployment.channels]
            await asyncio.to_thread(
                history.fill,
                deployment.bot.database,
                deployment.guild.id,
                ids,
                deployment.players[0].id,
            )
        await stack.enter_async_context(deployment.bot)
        await deployment.discord.until(
            lambda: baseline or len(deployment.discord.emojis) == len(tiles_of(ENGLISH))
        )
        yield deployment


async def compare(names: Sequence[str], deployments: Sequence[Deployment]) -> None:
    """Compare the bots' rates. They take turns, so that other load on the machine affects all.

    The first round is a warm-up and is not counted.
    """
    rounds = [
        [await deployment.guesses_per_second() for deployment in deployments]
        for _ in range(ROUNDS + 1)
    ][1:]
    for place, name in enumerate(names):
        print(f"{name}: {median(rates[place] for rates in rounds):.0f} guesses a second")
        if place:
            ratios = [rates[0] / rates[place] for rates in rounds]
            spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
            print(f"  The first has {median(ratios):.2f} of that ({spread})")


def report(name: str, seconds: Sequence[float]) -> None:
    p99 = quantiles(seconds, n=100, method="inclusive")[-1]
    print(f"{name}: median {median(seconds) * 1e3:.1f} ms, 99th percentile {p99 * 1e3:.1f} ms")


async def rate() -> None:
    async with (
        open_deployment() as ours,
        open_deployment("board") as board,
        open_deployment("line") as line,
    ):
        await compare(["Word Code", "A fixed board", "A fixed line"], [ours, board, line])


async def with_history() -> None:
    async with open_deployment(with_history=True) as full, open_deployment() as empty:
        await compare([f"{history.GAMES:,} games stored", "Empty database"], [full, empty])
        regular, channel = full.players[0], full.channels[0]

        async def look_at_scores() -> None:
            for _ in range(25):
                await regular.slash(channel, "leaderboard", period="month")
                await regular.slash(channel, "stats")

        report("A guess alone", await full.guess_times(asyncio.sleep(2)))
        report("A guess beside leaderboards and stats", await full.guess_times(look_at_scores()))
        actor = Actor(Person(regular.id, "", ""), Place(channel.id, full.guild.id), 0)
        await time_queries(full.bot.database, actor)


async def time_queries(path: Path, actor: Actor) -> None:
    queries = {
        f"/leaderboard {each}": (leaderboards.leaderboard, LeaderboardKind.GAMES, each, 0)
        for each in Period
    }
    async with open_database(path) as database:
        services = Services(database, wordlists, partial(datetime.now, UTC))
        for name, (query, *arguments) in (
            queries | {"/stats": (stats.player_stats, actor.id)}
        ).items():
            times = []
            for _ in range(100):
                began = time.perf_counter()
                await services.read(query, actor, *arguments)
                times.append(time.perf_counter() - began)
            report(name, times)


async def solver() -> None:
    async with open_deployment() as deployment:

        async def best_guess(place: int, command: str, word: str, **options: object) -> None:
            player, channel = deployment.players[place], deployment.channels[place]
            await player.slash(channel, command, **options)
            board = await player.slash(channel, "guess", word=word)
            answer = await player.press(await player.press(board, "Hint"), "Best guess (assisted)")
            await channel.message("The best guess is", viewer=player)
            assert answer.latency < 3

        poor = {3: "zzz", 4: "fuzz", 5: "fuzzy", 6: "pizazz"}
        hints = [best_guess(at, "play", poor[3 + at % 4], length=3 + at % 4) for at in range(20)]
        report("A guess alone", await deployment.guess_times(asyncio.sleep(2)))
        report("A guess beside twenty hints", await deployment.guess_times(asyncio.gather(*hints)))
        for length in poor:
            await deployment.players[20].slash(
                deployment.channels[20], "solve", length=length, hard=True
            )
        print(f"Peak after all four lengths: {deployment.mebibytes('VmHWM'):.0f} MiB")
        began = time.perf_counter()
        await best_guess(21, "variant", "rroogg", rules="colours", length=6, colours=8, blanks=True)
        print(f"The largest colour game, start to best guess: {time.perf_counter() - began:.2f} s")
        print(f"Peak after it: {deployment.mebibytes('VmHWM'):.0f} MiB")


async def memory() -> None:
    async def one_game(player: Player, channel: Channel) -> None:
        """Play a game of twenty interactions: six commands, five forms and nine buttons."""
        board = await player.slash(channel, "play")
        for typed, filled in zip(MISSES[::2], MISSES[1::2], strict=True):
            board = await player.slash(channel, "guess", word=typed)
            if typed == MISSES[0]:
                await player.press(board, "Guess")  # This form is opened but never submitted.
                await player.press(await player.press(board, "Give up"), "Keep playing")
            board = await player.submit(await player.press(board, "Guess"), filled)
        await player.press(board, "Share")

    async with open_deployment() as deployment:
        for done in range(10_000, 100_001, 10_000):
            await deployment.in_every_channel(one_game)
            print(f"After {done:,} interactions: {deployment.mebibytes():.1f} MiB")


PARTS = {"rate": rate, "history": with_history, "solver": solver, "memory": memory}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= PARTS.keys():
        sys.exit(__doc__)
    for part in sys.argv[1:] or PARTS:
        print(f"== {part}", flush=True)
        asyncio.run(PARTS[part]())
