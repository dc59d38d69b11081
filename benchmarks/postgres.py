"""Compare SQLite with PostgreSQL, under one process and under two. This needs Linux.

Usage: python -m benchmarks.postgres [rate] [history]

It starts a PostgreSQL server of its own, which syncs each commit to disk.
"""

import asyncio
import os
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path

import psycopg

from benchmarks import history
from benchmarks.deployment import (
    CHANNELS,
    IN_FLIGHT,
    MISSES,
    ROUNDS,
    Deployment,
    compare,
    open_deployment,
)
from benchmarks.load import fill_history, time_queries
from bot.storage.backends.postgres.database import open_database
from bot.storage.copy_to_postgres import copy_to_postgres
from tests.postgres.server import PostgresServer

GUESSES = (ROUNDS + 1) * CHANNELS * len(MISSES)


async def rate(server: PostgresServer) -> None:
    urls = {"One process": server.new_database(), "Two processes": server.new_database()}
    async with AsyncExitStack() as stack:
        sqlite, one, two = [
            await stack.enter_async_context(open_deployment(IN_FLIGHT, shards=2)) for _ in range(3)
        ]
        await sqlite.start()
        await one.start(env={"WORDCODE_DATABASE": urls["One process"]})
        for shard in "01":
            shards = {"WORDCODE_SHARD_COUNT": "2", "WORDCODE_SHARDS": shard}
            await two.start(env={"WORDCODE_DATABASE": urls["Two processes"], **shards})
        await compare({"SQLite": sqlite, "One process": one, "Two processes": two})
        await _report_cpu(one, urls["One process"])
    for name, url in urls.items():
        # No move here is refused, so each rollback is a transaction that had to be run again.
        [(rollbacks,)] = _query(
            url, "SELECT xact_rollback FROM pg_stat_database WHERE datname = current_database()"
        )
        print(f"{name}: {rollbacks} retries in {GUESSES:,} guesses ({rollbacks / GUESSES:.3%})")


async def _report_cpu(deployment: Deployment, url: str) -> None:
    sessions = _query(
        url,
        """SELECT pid FROM pg_stat_activity WHERE pid != pg_backend_pid()
           AND (datname = current_database() OR datname IS NULL)""",
    )
    groups = {"The bot": [deployment.bots[0].pid], "PostgreSQL": [pid for (pid,) in sessions]}
    before = {name: _cpu_seconds(pids) for name, pids in groups.items()}
    await deployment.guesses_per_second()
    for name, pids in groups.items():
        each = (_cpu_seconds(pids) - before[name]) / (CHANNELS * len(MISSES))
        print(f"{name}: {each * 1e3:.2f} ms of CPU a guess")


def _cpu_seconds(pids: list[int]) -> float:
    stats = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids]
    return sum(int(each[11]) + int(each[12]) for each in stats) / os.sysconf("SC_CLK_TCK")


def _query(url: str, sql: str) -> list[tuple[int]]:
    with psycopg.connect(url, autocommit=True) as db:
        return db.execute(sql.encode()).fetchall()


async def with_history(server: PostgresServer) -> None:
    url = server.new_database()
    async with open_deployment() as deployment:
        path, actor = await fill_history(deployment)
        began = time.perf_counter()
        counts = await asyncio.to_thread(copy_to_postgres, path, url, lambda rows, *_: rows)
        print(f"Copied {sum(counts.values()):,} rows in {time.perf_counter() - began:.0f} s")
    [(size,)] = _query(url, "SELECT pg_database_size(current_database())")
    print(f"{history.GAMES:,} games take {size / 1e9:.2f} GB")
    async with open_database(url) as database:
        await time_queries(database, actor)


PARTS = {"rate": rate, "history": with_history}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= PARTS.keys():
        sys.exit(__doc__)
    with PostgresServer(durable=True) as postgres:
        for part in sys.argv[1:] or PARTS:
            print(f"== {part}", flush=True)
            asyncio.run(PARTS[part](postgres))
