"""Events cross between processes, so that any of them can serve any page."""

import asyncio
from contextlib import AsyncExitStack, closing

import pytest

from bot.model.events import EventsMissed, GameChanged, MessageRetired
from bot.services.accounts import bans
from bot.services.hints.solver_queue import SolverQueue
from bot.services.runner import Services
from bot.storage.backends.postgres import relay
from bot.storage.backends.postgres.coordinator import PostgresCoordinator
from bot.storage.backends.postgres.relay import EventRelay
from bot.storage.coordination import Shards
from tests.web.moves import guess, start_daily
from tests.web.sites import next_frame, serving
from wordlists.word_list import shipped_words

CUT_LISTENERS = """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
    WHERE datname = current_database() AND pid != pg_backend_pid()
        AND (query LIKE '%pg_notify%' OR query LIKE 'LISTEN%')"""


async def heard(queue, count=1):
    async with asyncio.timeout(20):
        return [await queue.get() for _ in range(count)]


@pytest.fixture
async def listening(store, monkeypatch):
    """Return a function that starts a relay, and returns it with the queue of what it hears."""
    monkeypatch.setattr(relay, "RETRY_SECONDS", 0.01)
    async with AsyncExitStack() as stack:

        async def listening():
            started, queue = EventRelay(store.url), asyncio.Queue()
            stack.push_async_callback(started.close)
            started.start(queue.put_nowait)
            assert await heard(queue) == [EventsMissed()]
            return started, queue

        yield listening


async def test_an_event_reaches_the_others_and_not_its_sender(listening):
    (first, firsts), (second, seconds) = await listening(), await listening()
    first.send(GameChanged(1))
    assert await heard(seconds) == [GameChanged(1)]
    second.send(GameChanged(2))
    assert await heard(firsts) == [GameChanged(2)]


async def test_more_events_than_fit_one_notice_all_arrive_even_at_shutdown(listening):
    (first, _), (_, seconds) = await listening(), await listening()
    events = [MessageRetired(2**63 - 1, 2**63 - each) for each in range(1, 501)]
    for event in events:
        first.send(event)
    await first.close()
    assert await heard(seconds, len(events)) == events


async def test_a_notice_that_cannot_be_read_is_skipped(store, listening):
    (first, _), (_, seconds) = await listening(), await listening()
    for payload in ("", "7", '["x", [["Unheard", [1]]]]', '["x", [["GameChanged", []]]]'):
        store.change(f"NOTIFY {relay.CHANNEL}, '{payload}'")
    first.send(GameChanged(1))
    assert await heard(seconds) == [GameChanged(1)]


async def test_a_relay_that_was_cut_off_says_so_and_carries_on(store, listening):
    (first, firsts), (_, seconds) = await listening(), await listening()
    store.change(CUT_LISTENERS)
    assert await heard(firsts) == await heard(seconds) == [EventsMissed()]
    first.send(GameChanged(1))
    assert await heard(seconds) == [GameChanged(1)]


@pytest.fixture
async def sites(store):
    """The page on two sets of services that share nothing but the database."""
    async with AsyncExitStack() as stack:

        async def site_on(shard):
            coordinator = PostgresCoordinator(store.url, Shards(2, (shard,)))
            stack.push_async_callback(coordinator.close)
            database = await stack.enter_async_context(store.open())
            services, ready = (
                Services(database, shipped_words, coordinator=coordinator),
                asyncio.Queue(),
            )
            services.events.subscribe(EventsMissed, ready.put_nowait, from_any_process=True)
            stack.callback(asyncio.create_task(coordinator.watch()).cancel)
            await heard(ready)
            solver = stack.enter_context(closing(SolverQueue(services)))
            return await stack.enter_async_context(serving(services, solver))

        yield await site_on(0), await site_on(1)


async def test_a_page_follows_what_happens_in_another_process(sites):
    here, there = sites
    ann, bob = await here.player("Ann"), await here.new_actor("Bob")
    board = await start_daily(there, ann.actor)
    socket = await ann.live(board.id)
    await next_frame(socket, "others")

    await guess(there, ann.actor, board.id, "aahed")
    assert (await next_frame(socket, "board"))["board"]["rows"][0]["guess"] == "aahed"
    await start_daily(there, bob)
    assert (await next_frame(socket, "others"))["players"][0]["name"] == "Bob"
    await there.write(ann.actor, bans.ban, bob.id)
    assert (await next_frame(socket, "others"))["players"] == []

    elsewhere = there.browser()
    elsewhere.http.cookie_jar.update_cookies({each.key: each.value for each in ann.http.cookie_jar})
    await elsewhere.delete("/api/session")
    assert await next_frame(socket, "signed-out")


async def test_a_page_catches_up_with_what_its_process_did_not_hear(store, sites, monkeypatch):
    here, there = sites
    ann = await here.player("Ann")
    board = await start_daily(here, ann.actor)
    socket = await ann.live(board.id)
    await next_frame(socket, "others")
    monkeypatch.setattr(there.services.coordinator, "announce", lambda event: None)
    await guess(there, ann.actor, board.id, "aahed")
    store.change(CUT_LISTENERS)
    assert len((await next_frame(socket, "board"))["board"]["rows"]) == 1
