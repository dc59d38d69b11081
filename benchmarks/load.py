"""Measure the real bot process under load, against a local fake Discord. This needs Linux.

Usage: python -m benchmarks.load [rate] [history] [solver] [memory]
"""

import asyncio
import sys
import time
from pathlib import Path

from benchmarks import history
from benchmarks.deployment import MISSES, Deployment, compare, open_deployment, report
from bot.game.days import Period
from bot.model.players import Person
from bot.model.scores import LeaderboardKind
from bot.services.context import Actor, Place
from bot.services.runner import Services
from bot.services.scores import leaderboards, stats
from bot.storage.backends.sqlite.database import open_database
from bot.storage.database import Database
from tests.loopback import Channel, Player
from wordlists.word_list import shipped_words


async def rate() -> None:
    async with open_deployment() as board, open_deployment() as line, open_deployment() as ours:
        await board.start(command=("benchmarks.baseline_bot:main", "board"), uploads_tiles=False)
        await line.start(command=("benchmarks.baseline_bot:main", "line"), uploads_tiles=False)
        await ours.start()
        await compare({"A fixed board": board, "A fixed line": line, "Word Code": ours})


async def fill_history(deployment: Deployment) -> tuple[Path, Actor]:
    """Return the SQLite file, and a player who took part in every game of the busy server."""
    path, server_id = deployment.folder / "wordcode.db", deployment.guilds[0].id
    regular_id, channel_ids = deployment.players[0].id, [each.id for each in deployment.channels]
    await asyncio.to_thread(history.fill, path, server_id, channel_ids, regular_id)
    return path, Actor(Person(regular_id, "", ""), Place(channel_ids[0], server_id), 0)


async def with_history() -> None:
    async with open_deployment() as empty, open_deployment() as full:
        path, actor = await fill_history(full)
        await empty.start()
        await full.start()
        await compare({"Empty database": empty, f"{history.GAMES:,} games stored": full})
        regular, channel = full.players[0], full.channels[0]

        async def look_at_scores() -> None:
            for _ in range(25):
                await regular.slash(channel, "leaderboard", period="month")
                await regular.slash(channel, "stats")

        report("A guess alone", await full.guess_times(asyncio.sleep(2)))
        report("A guess beside leaderboards and stats", await full.guess_times(look_at_scores()))
        async with open_database(path) as database:
            await time_queries(database, actor)


async def time_queries(database: Database, actor: Actor) -> None:
    queries = {
        f"/leaderboard {each}": (leaderboards.leaderboard, LeaderboardKind.GAMES, each, 0)
        for each in Period
    }
    services = Services(database, shipped_words)
    for name, (query, *arguments) in (queries | {"/stats": (stats.player_stats, actor.id)}).items():
        times = []
        for _ in range(100):
            began = time.perf_counter()
            await services.read(query, actor, *arguments)
            times.append(time.perf_counter() - began)
        report(name, times)


async def solver() -> None:
    async with open_deployment() as deployment:
        await deployment.start()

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
        before = (await player.slash(channel, "play")).message
        for typed, filled in zip(MISSES[::2], MISSES[1::2], strict=True):
            board = await player.slash(channel, "guess", word=typed)
            if typed == MISSES[0]:
                await player.press(board, "Guess")  # This form is opened but never submitted.
                await player.press(await player.press(board, "Give up"), "Keep playing")
            await player.submit(await player.press(board, "Guess"), filled)
        # If two moves overlapped, the last board comes as a new message and not as an edit.
        await player.press(await channel.message("The word was", after=before), "Share")

    async with open_deployment() as deployment:
        await deployment.start()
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
