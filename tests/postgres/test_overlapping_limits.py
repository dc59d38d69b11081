"""Two requests that overlap cannot both take the last place under a limit."""

import asyncio
from dataclasses import replace

import pytest

from bot.game.list_entry import ListEntry
from bot.game.own_list import ReadList
from bot.services.accounts import bans, blocked_words
from bot.services.challenges import create, limits
from bot.services.channels import setup
from bot.services.context import Place
from bot.services.homework import assigning
from bot.services.lists import own_lists
from bot.services.matches import hosting
from bot.services.matches import limits as match_limits
from bot.services.play.game_options import GameOptions
from tests.postgres.test_overlapping_moves import ANN, BOB, HERE, StaleDatabase, play, prepared

NEXT_DOOR = Place(12, server_id=HERE.server_id)
FOUR = GameOptions(length=4, limit=6)
MATCH = hosting.MatchOptions(FOUR)


def add_list(tx, actor):
    manager = actor._replace(manager=True)
    words = ReadList((ListEntry("rain", None, "rain"),), (), ())
    own_lists.add(tx, manager, own_lists.prepare(tx, manager, "Week 1", None), words)


def assign(tx, actor):
    assigning.assign(tx, actor._replace(manager=True), "Week 1", None)


@pytest.mark.parametrize(
    ("module", "limit", "value", "use_case", "first", "second"),
    [
        (limits, "MAX_OPEN_RACES", 2, create.start_race, [FOUR], [FOUR]),
        (limits, "MAX_AN_HOUR", 3, create.start_race, [FOUR], [FOUR]),
        (bans, "MAX_BANS", 1, bans.ban, [901], [902]),
        (blocked_words, "MAX_BLOCKED", 1, blocked_words.block, ["one"], ["two"]),
        (setup, "MAX_GAME_CHANNELS", 1, setup.enable, [13, None, FOUR], [14, None, FOUR]),
        (assigning, "MAX_OPEN", 1, assign, [], []),
        (match_limits, "MAX_OPEN_A_STARTER", 1, hosting.open_lobby_for_link, [MATCH], [MATCH]),
        (match_limits, "MAX_OPEN_A_SERVER", 1, hosting.open_lobby, [MATCH], [MATCH]),
    ],
)
async def test_only_one_takes_the_last_place(
    store, monkeypatch, module, limit, value, use_case, first, second
):
    async with store.open() as ours, store.open() as theirs:
        services, stale = await prepared(ours), StaleDatabase(theirs)
        assert await play(services, ANN, HERE, add_list) == "done"
        monkeypatch.setattr(module, limit, value)
        rival = BOB if limit == "MAX_OPEN_A_SERVER" else ANN
        late = replace(services, database=stale)
        waiting = asyncio.create_task(play(late, rival, NEXT_DOOR, use_case, *second))
        await asyncio.to_thread(stale.began.wait, 20)
        early = await play(services, ANN, HERE, use_case, *first)
        stale.resume.set()
        assert (early, await waiting) == ("done", "refused")
