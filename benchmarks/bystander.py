"""Time a bystander's guesses and hints while the real bot process does each of its heavy jobs.

Usage: python -m benchmarks.bystander [JOB...]

The jobs are idle, code, expiry, review, export, delete and purge. The exit code is 1 if any guess
or hint misses its target.
"""

import asyncio
import itertools
import sqlite3
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from tempfile import TemporaryDirectory

from benchmarks import history
from benchmarks.deployment import MISSES
from bot.chat.dispatch.interaction_request import DEFER_AFTER
from bot.game import days
from bot.services.daily import dailies
from bot.services.upkeep import SERVERS_KEPT
from bot.storage.queries.puzzles import encode
from tests.loopback import BotProcess, Discord, Interaction, Player

GUESS_TARGET, HINT_TARGET = 0.25, 2.0
PLAYERS_GAMES, SERVERS_GAMES, DAILIES = 20_000, 100_000, 10_000
DEPARTED_SERVER = 5000

_OVERDUE_DAILIES = """
INSERT INTO puzzles (id, rules, secret, daily) VALUES (1, :rules, 'crane', :daily);
INSERT INTO players (id, name)
    WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < :count)
    SELECT n, 'Player ' || n FROM counted;
INSERT INTO games (puzzle_id, mode, hard, player_id, started_at, expires_at)
    SELECT 1, 'daily', 0, id, :now - 2 * 86400, :now FROM players
"""


class Scene:
    """A bot that has not started yet, and a server with a channel for whoever causes the job."""

    def __init__(self, discord: Discord, folder: str) -> None:
        self.discord = discord
        self.guild = discord.guild()
        self.channel = self.guild.channel("heavy")
        self.player = discord.user("Heavy")
        self.bot = BotProcess(discord, folder, env={"WORDCODE_LETTER_TILES": "false"})
        self.guesses: list[float] = []
        self.hints: list[float] = []

    def store_games(self, count: int, server_id: int, regular_id: int) -> None:
        history.fill(self.bot.database, server_id, [6000, 6001], regular_id, count, one_in=1)

    def connect(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(self.bot.database, isolation_level=None))

    async def until_no_row(self, query: str) -> None:
        with self.connect() as db:
            async with asyncio.timeout(90):
                while db.execute(query).fetchall():
                    await asyncio.sleep(0.1)

    @asynccontextmanager
    async def watched(self) -> AsyncIterator[None]:
        """Have bystanders guess and ask for hints until the block ends, and at least once."""
        finished = asyncio.Event()
        async with asyncio.TaskGroup() as group:
            group.create_task(self._keep_guessing(finished))
            group.create_task(self._keep_asking_for_hints(finished))
            yield
            finished.set()

    async def _keep_guessing(self, finished: asyncio.Event) -> None:
        player, channel = self.discord.user("Guesser"), self.guild.channel("guesses")
        for word in itertools.cycle(MISSES):
            if word == MISSES[0]:
                # A stall that falls between two games must count too.
                await _timed(self.guesses, player.slash(channel, "play"))
            board = await _timed(self.guesses, player.slash(channel, "guess", word=word))
            assert not board.ephemeral or board.latency >= DEFER_AFTER, board
            if finished.is_set():
                return
            await asyncio.sleep(0.02)

    async def _keep_asking_for_hints(self, finished: asyncio.Event) -> None:
        # Each hint has a new player, so that nobody reaches the limit on questions to the solver.
        for number in itertools.count():
            player, channel = self.discord.user(f"Asker {number}"), self.guild.channel("hints")
            await player.slash(channel, "play")
            await player.slash(channel, "guess", word=MISSES[0])
            hint = await _timed(self.hints, player.slash(channel, "hint"))
            assert "fit" in hint.text or hint.latency >= DEFER_AFTER, hint
            if finished.is_set():
                return
            await asyncio.sleep(0.2)


async def _timed(times: list[float], request: Awaitable[Interaction]) -> Interaction:
    """Time a request until its real answer. A "thinking" notice does not count as one."""
    began = time.perf_counter()
    answer = await request
    times.append(time.perf_counter() - began)
    return answer


async def idle(scene: Scene) -> None:
    """No heavy job, for comparison."""
    async with scene.bot, scene.watched():
        await asyncio.sleep(2)


async def code(scene: Scene) -> None:
    """Twenty of the longest challenge codes, written to make a pattern backtrack."""
    async with scene.bot, scene.watched():
        (option,) = scene.discord.commands["accept", 1]["options"]
        text = ("b" * 12 + "-…" * 3000)[: option["max_length"] - 1] + "a"
        for _ in range(20):
            await scene.player.slash(scene.channel, "accept", code=text)


async def expiry(scene: Scene) -> None:
    """10,000 dailies expire at once, and ten refused guesses arrive."""
    scene.store_games(0, scene.guild.id, scene.player.id)
    now = time.time()
    daily = days.daily_on(days.local_date(now, "UTC")) - 2
    values = {"rules": encode(dailies.RULES), "daily": daily, "count": DAILIES, "now": now}
    with scene.connect() as db:
        for statement in _OVERDUE_DAILIES.split(";"):
            db.execute(statement, values)
    async with scene.bot, scene.watched():
        typos = (scene.player.slash(scene.channel, "guess", word="zzzz") for _ in range(10))
        await asyncio.gather(*typos)
        await scene.until_no_row("SELECT 1 FROM games WHERE status = 'open' AND puzzle_id = 1")


async def review(scene: Scene) -> None:
    """Two reviews at once of a lost 20-guess game with 6 pegs, 8 colours and blanks."""
    async with scene.bot:
        await _lose_the_largest_game(scene.player, scene)
        async with scene.watched():
            reviews = (scene.player.slash(scene.channel, "review") for _ in range(2))
            for answer in await asyncio.gather(*reviews):
                assert "skill" in answer.text.lower(), answer


async def _lose_the_largest_game(player: Player, scene: Scene) -> None:
    options = {"rules": "colours", "length": 6, "colours": 8, "blanks": True, "guesses": 20}
    await player.slash(scene.channel, "variant", **options)
    # Rows of two colours reveal little, which leaves the most codes to weigh at each turn.
    for pegs in itertools.islice(itertools.product("ro", repeat=6), 20):
        await player.slash(scene.channel, "guess", word="".join(pegs))


async def export(scene: Scene) -> None:
    """A player exports 20,000 games."""
    scene.store_games(PLAYERS_GAMES, scene.guild.id, scene.player.id)
    async with scene.bot, scene.watched():
        answer = await scene.player.slash(scene.channel, "privacy export")
        assert "Here is" in answer.text, answer


async def delete(scene: Scene) -> None:
    """A player deletes 20,000 games while a snapshot is held open, as it is during a backup."""
    scene.store_games(PLAYERS_GAMES, scene.guild.id, scene.player.id)
    async with scene.bot, scene.watched():
        with scene.connect() as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT count(*) FROM players").fetchall()
            question = await scene.player.slash(scene.channel, "privacy delete")
            answer = await scene.player.press(question, "Delete")
            assert "is deleted" in answer.text, answer


async def purge(scene: Scene) -> None:
    """The bot deletes a server with 100,000 games, 30 days after that server removed it."""
    scene.store_games(SERVERS_GAMES, DEPARTED_SERVER, scene.player.id)
    with scene.connect() as db:
        db.execute("UPDATE servers SET left_at = ?", (time.time() - SERVERS_KEPT,))
    async with scene.bot, scene.watched():
        await scene.until_no_row(f"SELECT 1 FROM servers WHERE id = {DEPARTED_SERVER}")


Job = Callable[[Scene], Awaitable[None]]
JOBS: dict[str, Job] = {
    job.__name__: job for job in (idle, code, expiry, review, export, delete, purge)
}


async def measure(name: str) -> bool:
    """Print the slowest guess and hint during one job. Return whether both met their targets."""
    # Avoid the system's temporary folder. It may be held in memory, where a sync costs nothing.
    with TemporaryDirectory(dir=".", prefix=".load-") as folder:
        async with Discord(keep=5000) as discord:
            discord.patience = 90
            scene = Scene(discord, folder)
            await JOBS[name](scene)
    guess, hint = max(scene.guesses), max(scene.hints)
    met = guess < GUESS_TARGET and hint < HINT_TARGET
    print(
        f"{name:<7} slowest of {len(scene.guesses):>3} guesses: {guess * 1e3:>4.0f} ms, "
        f"slowest of {len(scene.hints):>2} hints: {hint * 1e3:>4.0f} ms, "
        f"{'met' if met else 'MISSED'}",
        flush=True,
    )
    return met


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= JOBS.keys():
        sys.exit(__doc__)
    outcomes = [asyncio.run(measure(name)) for name in sys.argv[1:] or JOBS]
    sys.exit(0 if all(outcomes) else 1)
