"""Players take turns at the solver, and a review is worked out only once."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.game.marks import Row
from bot.game.rules import Rules
from bot.game.word_filter import WordFilter
from bot.services.errors import Busy
from bot.services.hints import solver_queue
from bot.solver import Position


@pytest.fixture
def steps(monkeypatch):
    """The steps that the solver's thread ran, in order. A review here has three."""
    done = []

    def review_rows(position, secret, lexicon):
        for _ in range(3):
            done.append(secret)
            yield secret

    monkeypatch.setattr("bot.solver.review_rows", review_rows)
    monkeypatch.setattr("bot.solver.fitting", lambda position, _: done.append(position.given))
    return done


def review(world, player, secret):
    rows = (Row("area", "BBBB"),)
    board = SimpleNamespace(
        rules=Rules(), rows=rows, given="", mode=None, secret=secret, word_filter=WordFilter()
    )
    return world.bot.solver.review(player, board)


def hint(world, player, label="hint"):
    return world.bot.solver.fit(player, Position(Rules(), given=label))


async def test_a_hint_waits_for_one_row_however_many_reviews_are_running(world, steps):
    await asyncio.gather(review(world, 1, "snow"), review(world, 2, "mist"), hint(world, 3))
    assert steps == ["snow", "hint", "mist", "snow", "mist", "snow", "mist"]


async def test_one_players_hints_do_not_all_go_before_anothers(world, steps):
    await asyncio.gather(*(hint(world, 1, "ann") for _ in range(3)), hint(world, 2, "bob"))
    assert steps == ["ann", "bob", "ann", "ann"]


async def test_one_players_reviews_run_one_after_another(world, steps):
    await asyncio.gather(review(world, 1, "snow"), review(world, 1, "mist"))
    assert steps == ["snow"] * 3 + ["mist"] * 3


async def test_a_review_is_worked_out_once_for_everyone(world, steps):
    first, second = await asyncio.gather(review(world, 1, "snow"), review(world, 2, "snow"))
    assert first == second == await review(world, 1, "snow")
    assert len(steps) == 3


async def test_only_the_latest_reviews_are_kept(world, steps, monkeypatch):
    monkeypatch.setattr(solver_queue, "MAX_KEPT_REVIEWS", 1)
    for secret in ("snow", "mist", "mist", "snow"):
        await review(world, 1, secret)
    assert steps[::3] == ["snow", "mist", "snow"]


async def test_reviews_leave_room_in_the_queue_for_hints(world, steps):
    reviews = [review(world, player, str(player)) for player in range(solver_queue.MAX_QUEUED)]
    *answers, _ = await asyncio.gather(*reviews, hint(world, 99), return_exceptions=True)
    assert isinstance(answers[-1], Busy)
    assert "hint" in steps
