"""Leaderboards list only those who are still in the server."""

import asyncio
import time
from types import SimpleNamespace

import discord
import pytest

from bot.chat.scores import departed_members
from tests.cogs.test_scores import ranking


@pytest.fixture(autouse=True)
async def ann_leads_and_leaves(world, ann, bob):
    await ann.play("rain", "rain")
    await bob.play("snow", "area", "snow")
    world.guilds[0].remove_member(ann.member)


async def test_a_leader_who_leaves_is_unlisted_until_they_return(world, ann, bob):
    board = await bob.slash("leaderboard")
    assert ranking(board) == [("1", "Bob", "11")]
    assert "ranked **1** of 1" in board
    world.guilds[0].add_member(ann.user)
    assert ranking(await bob.slash("leaderboard")) == [("1", "Ann", "12"), ("2", "Bob", "11")]


@pytest.mark.parametrize("limit", ["LOOKUPS_A_MINUTE_FOR_A_SERVER", "LOOKUPS_A_MINUTE_FOR_A_SHARD"])
async def test_over_the_limit_the_last_answer_is_used(world, ann, bob, monkeypatch, limit):
    monkeypatch.setattr(departed_members, limit, 1)
    await bob.slash("leaderboard")
    world.guilds[0].add_member(ann.user)
    assert len(ranking(await bob.slash("leaderboard"))) == 1
    assert len(ranking(await ann.slash("leaderboard"))) == 2


async def test_a_failed_lookup_unlists_nobody(bob, monkeypatch):
    async def fail(*args, **kwargs):
        raise TimeoutError

    monkeypatch.setattr(discord.Guild, "query_members", fail)
    assert len(ranking(await bob.slash("leaderboard"))) == 2


async def test_a_slow_lookup_does_not_hold_up_the_leaderboard(bob, monkeypatch):
    async def answer_late(*args, **kwargs):
        await asyncio.sleep(3600)

    monkeypatch.setattr(discord.Guild, "query_members", answer_late)
    monkeypatch.setattr(departed_members, "MAX_WAIT", 0)
    assert len(ranking(await bob.slash("leaderboard"))) == 2


async def test_the_limit_starts_afresh_each_minute(world, ann, bob, monkeypatch):
    monkeypatch.setattr(departed_members, "LOOKUPS_A_MINUTE_FOR_A_SERVER", 1)
    await bob.slash("leaderboard")
    world.guilds[0].add_member(ann.user)
    later = time.monotonic() + 60
    monkeypatch.setattr(departed_members, "time", SimpleNamespace(monotonic=lambda: later))
    assert len(ranking(await bob.slash("leaderboard"))) == 2
