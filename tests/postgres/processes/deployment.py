"""One bot as an operator would run it: two processes with a shard each, on one database."""

import asyncio
import json
from contextlib import asynccontextmanager, closing

import psycopg

from bot.storage.backends.postgres.schema import Lock
from tests.loopback import BotProcess, Discord
from tests.postgres.server import PASSWORD
from tests.postgres.store import PostgresStore
from tests.process.probes import free_port, game_of, http_get
from tests.storage.audit import broken_rules

PATIENCE = 60
"""The longest wait, in seconds. Only a failing test waits this long."""

# These words are valid guesses in the daily, but are never its secret.
MISSES = ("aahed", "abaci", "cwtch", "crwth", "phpht", "xylyl")

# A lock on the table would also stop upkeep's pruning, and any move that is queued behind that.
_HOLD_NEW_REQUESTS = """
    CREATE OR REPLACE FUNCTION wait_for_test() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        PERFORM pg_advisory_xact_lock_shared(1);
        RETURN new;
    END $$;
    CREATE OR REPLACE TRIGGER wait_for_test BEFORE INSERT ON events
        FOR EACH ROW EXECUTE FUNCTION wait_for_test()"""


class Deployment:
    """`first` has shard 0, and so every DM. `second` has shard 1."""

    def __init__(self, discord, directory, url):
        self.discord, self.directory, self.url = discord, directory, url
        self.processes = []
        self.pair = self.first, self.second = self.process(shards=0), self.process(shards=1)

    def process(self, shards, count=2):
        """Return another process, which has not been started."""
        env = {
            "WORDCODE_DATABASE": self.url,
            "WORDCODE_SHARD_COUNT": count,
            "WORDCODE_SHARDS": shards,
            "WORDCODE_LETTER_TILES": "false",
            "WORDCODE_METRICS_PORT": free_port(),
        }
        self.processes.append(BotProcess(self.discord, self.directory, env=env))
        return self.processes[-1]

    def use_entry_point(self, name):
        for process in self.pair:
            process.command = (f"tests.postgres.processes.entry_points:{name}", "run")

    async def start(self, leader=None):
        """Start both together, or else start `leader` first so that it leads."""
        if leader:
            await leader.start(seconds=PATIENCE)
        rest = (each for each in self.pair if each is not leader)
        await asyncio.gather(*(each.start(seconds=PATIENCE) for each in rest))

    def connect(self):
        return psycopg.connect(self.url, autocommit=True)

    def query(self, sql, *values):
        """Each query has a new connection, so that it also works after a restart."""
        with self.connect() as db:
            rows = db.execute(sql, values or None)
            return rows.fetchall() if rows.description else None

    async def until_found(self, sql, *values):
        """Wait for a query to find a row. Use it for changes that cause no call to Discord."""
        async with asyncio.timeout(PATIENCE):
            with self.connect() as db:
                while not db.execute(sql, values or None).fetchall():
                    await asyncio.sleep(0.01)

    async def until_waiting(self, count, statement):
        """Wait until `count` connections are blocked by a lock in a statement like this."""
        await self.until_found(
            """SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
               AND wait_event_type = 'Lock' AND query LIKE %s HAVING count(*) >= %s""",
            f"%{statement}%",
            count,
        )

    async def at_once(self, *moves):
        """Make the moves so that each has read the database before any of them writes to it."""
        with self.connect() as db:
            db.execute(_HOLD_NEW_REQUESTS)
            db.execute("SELECT pg_advisory_lock(1)")
            answers = asyncio.gather(*moves)
            await self.until_waiting(len(moves), "INTO events")
        return await answers

    def secret_of(self, shown):
        sql = "SELECT secret FROM games g JOIN puzzles p ON p.id = puzzle_id WHERE g.id = %s"
        return self.query(sql, game_of(shown))[0][0]

    def guesses_in(self, game_id):
        rows = self.query("SELECT code FROM guesses WHERE game_id = %s ORDER BY turn", game_id)
        return [word for (word,) in rows]

    async def until_shards_are_held(self):
        """Wait until two connections hold a shard each, and one of them leads."""
        await self.until_found(
            """SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database
               WHERE datname = current_database() AND locktype = 'advisory' AND granted
               HAVING count(DISTINCT pid) FILTER (WHERE classid = %s::oid) = 2
                   AND count(*) FILTER (WHERE classid = %s::oid) = 1""",
            int(Lock.SHARD),
            int(Lock.LEADER),
        )

    def broken_rules(self):
        with closing(PostgresStore(self.url)) as store, store.snapshot() as db:
            return broken_rules(db)


@asynccontextmanager
async def deploy(directory, url):
    """Yield a deployment that has not been started. Afterwards, check its logs and its rows."""
    async with Discord(shards=2) as discord:
        discord.patience = discord.response_seconds = PATIENCE
        bot = Deployment(discord, directory, url)
        try:
            yield bot
        finally:
            for process in bot.processes:
                await process.kill()
                print(f"The end of the log of shard {process.env['WORDCODE_SHARDS']}:")
                print(process.log[-4000:])
    for process in bot.processes:
        assert PASSWORD not in process.log
        assert " ERROR " not in process.log and "Traceback" not in process.log
    assert bot.broken_rules() == {}


async def health_of(process):
    """Return the status of `/healthz`, and whether it says that the database works."""
    status, text = await http_get(process, "/healthz")
    return status, json.loads(text)["database"]


async def until_healthy(process):
    async with asyncio.timeout(PATIENCE):
        while await health_of(process) != (200, True):
            await asyncio.sleep(0.05)


def complaint_of(process):
    """Return the one line with which a process gave up."""
    (line,) = (line for line in process.log.splitlines() if " INFO " not in line)
    assert process.returncode == 1
    return line


def posts_to(channel, text=""):
    """The bot's attempts to post in a channel. Discord hides a repeat that has the same nonce."""
    route = f"POST /channels/{channel.id}/messages"
    calls = channel.discord.calls
    return [call for call in calls if call.route == route and text in json.dumps(call.body)]
