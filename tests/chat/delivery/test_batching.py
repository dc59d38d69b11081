import asyncio

from bot.chat.delivery.batching import Batcher


async def test_items_that_wait_share_a_batch_and_a_failure_stays_in_its_own():
    batches = []

    async def double(items):
        batches.append(items)
        if 3 in items:
            raise ValueError
        return [2 * each for each in items]

    batcher = Batcher(double, largest=2)
    tasks = [asyncio.create_task(batcher.submit(each)) for each in range(6)]
    await asyncio.sleep(0)
    tasks[0].cancel()
    tasks[2].cancel()
    results = await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), 5)
    assert batches == [[0, 1], [2, 3], [4, 5]]
    assert (results[1], type(results[3]), results[4:]) == (2, ValueError, [8, 10])
