"""The order in which waiting requests are let through."""

import asyncio

import pytest

from bot.chat.delivery import gate
from bot.chat.delivery.gate import Priority, Purpose, RequestGate


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(gate, "REQUESTS_A_SECOND", 10_000)


async def order_of(*purposes):
    requests, passed = RequestGate(), []

    async def request(purpose):
        await requests.wait_for_turn(purpose)
        passed.append(purpose.name)

    await asyncio.gather(*map(request, purposes))
    return passed


async def test_boards_go_before_cards_reminders_and_reactions():
    asked = [Purpose(each.name, each, 1) for each in reversed(Priority)]
    assert await order_of(*asked) == ["BOARD", "CARD", "REMINDER", "FEEDBACK"]


async def test_servers_take_turns():
    busy, calm = Purpose("busy", Priority.BOARD, 1), Purpose("calm", Priority.BOARD, 2)
    assert await order_of(busy, busy, busy, calm) == ["busy", "calm", "busy", "busy"]


async def test_one_servers_boards_cannot_starve_another_servers_card(monkeypatch):
    monkeypatch.setattr(gate, "SERVER_SHARE", 2)
    flood = [Purpose("board", Priority.BOARD, 1)] * 6
    passed = await order_of(*flood, Purpose("card", Priority.CARD, 2))
    assert passed.index("card") == 2
