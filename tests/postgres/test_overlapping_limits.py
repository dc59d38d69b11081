"""Two requests that overlap cannot both take the last place under a limit."""

import asyncio
from dataclasses import replace

import pytest

from bot.services.accounts import bans, blocked_words
from bot.services.challenges import create, limits
from bot.services.channels import setup
from bot.services.context import Place
from bot.services.play.game_options import GameOptions
from tests.postgres.test_overlapping_moves import ANN, HERE, StaleDatabase, play, prepared

NEXT_DOOR = Place(12, server_id=HERE.server_id)
FOUR = GameOptions(length=4, limit=6)


@pytest.mark.parametrize(
    ("module", "limit", "value", "use_case", "first", "second"),
    [
        (limits, "MAX_OPEN_RACES", 2, create.start_race, [FOUR], [FOUR]),
        (limits, "MAX_AN_HOUR", 3, create.start_race, [FOUR], [FOUR]),
        (bans, "MAX_BANS", 1, bans.ban, [901], [902]),
        (blocked_words, "MAX_BLOCKED", 1, blocked_words.block, ["one"], ["two"]),
        (setup, "MAX_GAME_CHANNELS", 1, setup.enable, [13, None, FOUR], [14, None, FOUR]),
    ],
)
async def test_only_one_takes_the_last_place(
    store, monkeypatch, module, limit, value, use_case, first, second
):
    async with store.open() as ours, store.open() as theirs:
        services, stale = await prepared(ours), StaleDatabase(theirs)
        monkeypatch.setattr(module, limit, value)
        late = replace(services, database=stale)
        waiting = asyncio.create_task(play(late, ANN, NEXT_DOOR, use_case, *second))
        await asyncio.to_thread(stale.began.wait, 20)
        early = await play(services, ANN, HERE, use_case, *first)
        stale.resume.set()
        assert (early, await waiting) == ("done", "refused")
