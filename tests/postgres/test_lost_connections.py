"""What a player is told when the connection to PostgreSQL breaks around their move."""

import asyncio
from contextlib import closing

import pytest

from bot.storage.backends.postgres import worker
from bot.storage.backends.postgres.database import open_database
from bot.storage.errors import CommitUnconfirmed, DatabaseUnavailable
from tests.harness import open_world
from tests.postgres.proxy import CuttingProxy
from tests.postgres.store import PostgresStore


@pytest.fixture
async def proxy(postgres):
    async with CuttingProxy(postgres.port) as opened:
        yield opened


@pytest.fixture
async def world(postgres, proxy, monkeypatch):
    """Ann has begun a game in her DM. The bot reaches the database through the proxy."""
    monkeypatch.setattr(worker, "RECONNECT_PAUSE", 0.01)
    url = postgres.new_database(empty=False)
    with closing(PostgresStore(url)) as store:
        store.open = lambda: open_database(url.replace(f":{postgres.port}/", f":{proxy.port}/"))
        async with open_world(store) as opened:
            opened.draw("rain")
            await opened.ann.dm.slash("play")
            yield opened


def guesses(world):
    return [code for (code,) in world.sql("SELECT code FROM guesses ORDER BY turn")]


@pytest.mark.parametrize("lost", ["request", "answer"])
async def test_a_commit_that_is_cut_off_is_played_once_and_answered(world, proxy, lost):
    proxy.cut_next_commit(lost)
    assert "BOLT" in await world.ann.dm.guess("bolt")
    assert guesses(world) == ["bolt"]


@pytest.mark.parametrize(("lost", "stored"), [("request", []), ("answer", ["bolt"])])
async def test_a_commit_that_cannot_be_confirmed_is_not_called_lost(
    world, proxy, monkeypatch, lost, stored
):
    monkeypatch.setattr(worker, "CONFIRM_WAIT", 0.1)
    proxy.cut_next_commit(lost, stay_down=True)
    assert "can't tell whether it counted" in await world.ann.dm.guess("bolt")
    assert "was not saved" in await world.ann.dm.guess("mist")
    proxy.down = False
    monkeypatch.setattr(worker.time, "monotonic", lambda real=worker.time.monotonic: real() + 1)
    assert "AREA" in await world.ann.dm.guess("area")
    assert guesses(world) == [*stored, "area"]


async def test_connections_that_died_while_idle_cost_no_move(world):
    world.store.change(
        """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
           WHERE datname = current_database() AND application_name = 'wordcode'"""
    )
    assert "BOLT" in await world.ann.dm.guess("bolt")
    assert guesses(world) == ["bolt"]


async def test_a_server_that_does_not_answer_is_given_up_on(store, monkeypatch):
    def slow(db):
        db.execute("SELECT pg_sleep(1.5)")

    def delete_key(db):
        db.execute("DELETE FROM tombstone_key")

    monkeypatch.setattr(worker, "ANSWER_WITHIN", 0.5)
    async with store.open() as database:
        work = database.write(slow, 1), database.write(delete_key, 1), database.read(slow)
        failures = await asyncio.gather(*work, return_exceptions=True)
    assert list(map(type, failures)) == [CommitUnconfirmed, *[DatabaseUnavailable] * 2]
    with store.snapshot() as db:
        assert db.execute("SELECT count(*) FROM tombstone_key").fetchone() == (1,)
