import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.storage.backends.postgres.coordinator import IDENTIFY_EVERY, PostgresCoordinator
from bot.storage.coordination import NO_SHARDS, Shards
from bot.storage.errors import ShardsTaken


@pytest.fixture
async def join(store):
    async with AsyncExitStack() as stack:

        async def join(count=None, *ids, closed_by_test=False):
            coordinator = PostgresCoordinator(store.url, Shards(count, ids or None))
            if not closed_by_test:
                stack.push_async_callback(coordinator.close)
            await coordinator.check()
            return coordinator

        yield join


async def test_a_shard_has_one_holder_and_all_agree_on_the_count(join):
    await join(4, 0, 1)
    with pytest.raises(ShardsTaken, match="holds shard 1"):
        await join(4, 2, 1)
    with pytest.raises(ShardsTaken, match="is 8 here, but 4"):
        await join(8, 7)
    with pytest.raises(ShardsTaken, match="is unset here, but 4"):
        await join()
    assert not (await join(4, 2, 3)).is_leader


async def test_the_leaders_work_passes_on_when_it_leaves(join):
    first, second = await join(2, 0, closed_by_test=True), await join(2, 1)
    assert [each.is_responsible_for(None) for each in (first, second)] == [True, False]
    assert [each.is_responsible_for(1 << 22) for each in (first, second)] == [False, True]
    await first.close()
    async with asyncio.timeout(10):
        while not second.is_responsible_for(None):
            await second.check()
    assert not (await join(2, 0)).is_leader


async def test_the_page_alone_takes_nothing_from_a_bot_that_restarts(store, join):
    bot = await join(2, closed_by_test=True)
    page = PostgresCoordinator(store.url, NO_SHARDS)
    try:
        await page.check()
        await bot.close()
        await page.check()
        assert not any(page.is_responsible_for(each) for each in (None, 0, 1 << 22))
        await join(2)
    finally:
        await page.close()


async def test_a_lease_keeps_the_other_process_out(join):
    first, second = await join(2, 0), await join(2, 1)

    async def enter(coordinator, name):
        async with coordinator.lease(name):
            return "entered"

    async with first.lease("card 1"):
        waiting = asyncio.create_task(enter(second, "card 1"))
        assert await enter(second, "card 2") == "entered"
        await asyncio.sleep(0.1)
        assert not waiting.done()
    assert await waiting == "entered"


async def test_a_lease_is_freed_when_its_task_is_cancelled(join):
    first, second = await join(2, 0), await join(2, 1)

    async def hold():
        async with first.lease("card"):
            await asyncio.Event().wait()

    holder = asyncio.create_task(hold())
    await asyncio.sleep(0)
    holder.cancel()
    await asyncio.wait([holder])
    async with asyncio.timeout(10), second.lease("card"):
        assert holder.cancelled()


async def test_identifies_in_one_bucket_take_turns(join):
    first, second = await join(2, 0), await join(2, 1)
    assert await first.reserve_identify(0) == 0
    assert await second.reserve_identify(1) == 0
    waits = [await second.reserve_identify(0) for _ in range(20)]
    assert waits[-1] > 18 * IDENTIFY_EVERY
