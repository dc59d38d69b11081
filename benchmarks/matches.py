"""Many full matches are played on the page at once, while a bystander plays in chat.

Usage: python -m benchmarks.matches [--matches 20] [--players 50] [--every 15]

The exit code is 1 if a target is missed. This needs Linux.
"""

import argparse
import asyncio
import json
import random
import sys
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from functools import cache
from statistics import quantiles
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.deployment import MISSES as BYSTANDERS_WORDS
from benchmarks.deployment import report
from benchmarks.web import (
    MISSES,
    SIGNING_IN_AT_ONCE,
    Tab,
    cpu_seconds,
    link_for,
    prepare_for_many_pages,
)
from bot.chat.delivery.edit_rates import EDIT_EVERY
from bot.services.matches.limits import FEWEST_PLAYERS, MOST_PLAYERS
from tests.loopback import BotProcess, Discord, Player
from tests.process.probes import free_port

TARGET = 0.25
BYSTANDER_PAUSE = 0.1
EDITS_COUNTED_OVER = 10 * EDIT_EVERY
MOST_EDITS = EDITS_COUNTED_OVER // EDIT_EVERY + 1


class MatchTab(Tab):
    """A player's page. Frames are read after the run, so that reading them delays no other."""

    def __init__(self, url: str, name: str) -> None:
        super().__init__(url, name)
        self.received: list[tuple[float, str]] = []
        self.has_board = asyncio.Event()

    async def join(self, link: str) -> aiohttp.ClientWebSocketResponse:
        await self.sign_in(link)
        async with self.http.get("/api/games", raise_for_status=True) as response:
            (match,) = (await response.json())["matches"]
        path = f"/api/matches/{match['id']}/join"
        async with self.http.post(path, json={}) as response:
            assert response.ok, await response.text()
        socket = await self.http.ws_connect("/api/live")
        await socket.send_json({"match": match["id"]})
        return socket

    async def listen(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for frame in socket:
            # The pages of a match are sent the same frames, so one copy of each is kept.
            self.received.append((time.perf_counter(), sys.intern(frame.data)))
            if not self.has_board.is_set() and (board := frame.json().get("board")):
                self.game_id = board["id"]
                self.has_board.set()

    async def play(self, every: float) -> list[float]:
        await self.has_board.wait()
        first, times = time.perf_counter() + random.Random(self.name).uniform(0, every), []
        for turn in range(len(MISSES)):
            due = first + turn * every
            await asyncio.sleep(due - time.perf_counter())
            times.append(await self.guess(turn, due))
        return times

    def first_sights(self) -> Iterator[tuple[str, int, float]]:
        """Yield a name, a turn and a time for each row of another player, as it first showed."""
        shown: dict[str, int] = {}
        for at, frame in self.received:
            for name, turns in turns_in(frame).items():
                if name != self.name:
                    yield from ((name, turn, at) for turn in range(shown.get(name, 0), turns))
                    shown[name] = turns


@cache
def turns_in(frame: str) -> dict[str, int]:
    sent = json.loads(frame)
    players = sent["match"]["players"] if sent["type"] == "match" else sent.get("players", ())
    return {each["name"]: each["game"]["turns"] for each in players if each["game"]}


class Table:
    """One match of one round, in a server of its own."""

    def __init__(self, discord: Discord, url: str, number: int, size: int) -> None:
        self.channel = discord.guild().channel()
        self.tabs = [MatchTab(url, f"Player {number} {seat}") for seat in range(size)]
        self.players = [discord.user(tab.name) for tab in self.tabs]

    async def fill(self, stack: AsyncExitStack, turns: asyncio.Semaphore) -> None:
        async def sit(player: Player, tab: MatchTab) -> None:
            stack.push_async_callback(tab.http.close)
            async with turns:
                socket = await tab.join(await link_for(player, self.channel))
            stack.callback(asyncio.create_task(tab.listen(socket)).cancel)

        async with turns:
            answer = await self.players[0].slash(self.channel, "match", rounds=1, minutes=10)
        self.card = answer.message
        await asyncio.gather(*map(sit, self.players, self.tabs))

    async def play(self, every: float) -> list[float]:
        await self.players[0].press(self.card, "Start")
        times = await asyncio.gather(*(tab.play(every) for tab in self.tabs))
        await self.channel.message("The match is over")
        return [seconds for each in times for seconds in each]

    def delays(self) -> list[float]:
        sent_at = {tab.name: tab.sent_at for tab in self.tabs}
        sights = (each for tab in self.tabs for each in tab.first_sights())
        return [at - sent_at[name][turn] for name, turn, at in sights]

    def most_edits(self) -> int:
        """Count the card's edits in its busiest `EDITS_COUNTED_OVER` seconds."""
        route = f"PATCH /channels/{self.channel.id}/messages/{self.card.id}"
        times = [call.at for call in self.channel.discord.calls if call.route == route]
        return max(sum(0 <= at - first < EDITS_COUNTED_OVER for at in times) for first in times)


async def stand_by(discord: Discord, playing: asyncio.Future[list[list[float]]]) -> list[float]:
    player, channel, times = discord.user("Bystander"), discord.guild().channel(), []
    while not playing.done():
        await player.slash(channel, "play")
        for word in BYSTANDERS_WORDS:
            answer = await player.slash(channel, "guess", word=word)
            assert word.upper() in answer.text, answer
            times.append(answer.latency)
            await asyncio.sleep(BYSTANDER_PAUSE)
    return times


def report_pages(tables: list[Table]) -> bool:
    delays = [seconds for table in tables for seconds in table.delays()]
    due = sum(len(table.tabs) * (len(table.tabs) - 1) * len(MISSES) for table in tables)
    report(f"Until a guess shows on another page ({len(delays):,} of {due:,} arrived)", delays)
    return len(delays) == due and quantiles(delays, n=100, method="inclusive")[-1] < TARGET


def report_cards(discord: Discord, tables: list[Table]) -> bool:
    most = max(table.most_edits() for table in tables)
    refused = sum((call.status or 0) >= 400 for call in discord.calls)
    print(f"Most edits of a card in {EDITS_COUNTED_OVER} s: {most}, of {MOST_EDITS} allowed")
    print(f"Calls that Discord refused: {refused} of {len(discord.calls):,}")
    return most <= MOST_EDITS and not refused


async def run(matches: int, players: int, every: float) -> bool:
    url = f"http://127.0.0.1:{(port := free_port())}"
    env = {"WORDCODE_WEB_URL": url, "WORDCODE_WEB_PORT": port, "WORDCODE_LETTER_TILES": "false"}
    async with AsyncExitStack() as stack:
        # Avoid the system's temporary folder. It may be held in memory, where a sync costs nothing.
        folder = stack.enter_context(TemporaryDirectory(dir=".", prefix=".load-"))
        discord = await stack.enter_async_context(Discord(limit_messages=True, limit_requests=True))
        discord.patience = 30
        tables = [Table(discord, url, number, players) for number in range(matches)]
        bot = await stack.enter_async_context(BotProcess(discord, folder, env=env))
        turns = asyncio.Semaphore(SIGNING_IN_AT_ONCE)
        await asyncio.gather(*(table.fill(stack, turns) for table in tables))

        began, cpu = time.monotonic(), cpu_seconds(bot)
        playing = asyncio.gather(*(table.play(every) for table in tables))
        bystanders = await stand_by(discord, playing)
        guesses = [seconds for each in await playing for seconds in each]
        busy = (cpu_seconds(bot) - cpu) / (time.monotonic() - began)
        await asyncio.sleep(EDIT_EVERY)

    print(f"{matches} matches of {players} players, who each guess every {every:g} s")
    print(f"The bot used {busy:.0%} of a core")
    report(f"A guess on the page ({len(guesses):,} in all)", guesses)
    are_met = [report_pages(tables), report_cards(discord, tables)]
    report(f"A bystander's guess ({len(bystanders):,} in all)", bystanders)
    print(f"The bystander's slowest guess: {max(bystanders) * 1e3:.1f} ms")
    return all(are_met) and max(bystanders) < TARGET


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--matches", type=int, default=20)
    parser.add_argument("--players", type=int, default=MOST_PLAYERS)
    parser.add_argument("--every", type=float, default=15)
    chosen = parser.parse_args()
    if chosen.matches < 1 or not FEWEST_PLAYERS <= chosen.players <= MOST_PLAYERS:
        parser.error(f"give at least one match, of {FEWEST_PLAYERS} to {MOST_PLAYERS} players")
    if not 0 < chosen.every <= 90:
        parser.error("give --every at most 90 seconds, so that six guesses fit in a round")
    prepare_for_many_pages()
    sys.exit(0 if asyncio.run(run(chosen.matches, chosen.players, chosen.every)) else 1)


if __name__ == "__main__":
    main()
