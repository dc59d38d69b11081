"""Hints, reviews and /solve."""

import asyncio
import re
import threading

import pytest

import wordlists
from bot.game.marks import mark
from bot.game.rules import Rules
from bot.services.errors import Busy
from bot.services.hints.solver_queue import MAX_QUEUED
from bot.solver import Position

BEST = "Best guess (assisted)"


def fitting(pool, secret, guess):
    return sum(mark(word, guess) == mark(secret, guess) for word in pool)


async def test_a_hint_is_free_and_private(ann):
    await ann.play("rain", "area")
    hint = await ann.slash("hint")
    assert hint.private
    assert f"{fitting(wordlists.secrets(4), 'rain', 'area')} words still fit" in hint
    assert "scores nothing" in hint
    assert "+11 points" in await ann.guess("rain")


async def test_a_challenges_hint_counts_every_accepted_word(ann, bob):
    await bob.press(await ann.challenge("rain"), "Accept")
    hint = await bob.press(await bob.guess("area"), "Hint")
    assert hint.private
    assert f"{fitting(wordlists.guesses(4), 'rain', 'area')} words still fit" in hint


async def test_the_best_guess_is_anyones_to_take_and_costs_their_score(ann, bob):
    await ann.play("rain", "area")
    hint = await bob.slash("hint")
    assert re.search(r"best guess is `[A-Z]{4}`", (await bob.press(hint, BEST)).text)
    assert "Assisted, so no points" in await bob.guess("rain")
    assert "Points **2**" in await ann.slash("stats")
    assert "2/10 (assisted)" in await bob.slash("share")
    assert "Points **0**" in await bob.slash("stats")


async def test_the_best_guess_depends_on_the_rows_and_not_the_secret(world, ann):
    advice = []
    for secret in ("rain", "raid"):
        ann = ann.at(world.new_channel())
        await ann.play(secret, "area")
        advice.append((await ann.press(await ann.slash("hint"), BEST)).text)
    assert advice[0] == advice[1]


async def test_an_assisted_daily_extends_no_streak(world, ann):
    world.draw("crane", "slate")
    assert "Streak **1**" in await ann.daily("crane")
    await world.wait(days=1)
    await ann.daily("plate")
    await ann.press(await ann.slash("hint"), BEST)
    assert "Streak **0**, best 1" in await ann.guess("slate")


async def test_solve_reads_any_marks_and_takes_more_rows_after_a_restart(world, ann):
    solved = await ann.slash("solve", clues="HOUSE 🟧🟦🟦⬜⬜")
    assert solved.private
    assert solved.text == (await ann.slash("solve", clues="house=gyybb")).text
    form = await ann.open_form(solved, "Add a row")
    await world.restart()
    solved = await ann.submit(form, "ready YBBBB")
    assert "1 word still fits" in solved
    assert "Likeliest: HUMOR" in solved


async def test_solve_with_no_clues_gives_openers(ann):
    assert "Best openers" in await ann.slash("solve", length=3, strategy="frequency")


async def test_solve_lists_other_words_widens_and_names_conflicts(ann):
    assert "Other accepted words:" in await ann.slash("solve", clues="zrane BGGBG")
    assert "widened" in await ann.slash("solve", clues="cecal GGGBB, cecum GGGGG")
    conflict = await ann.slash("solve", clues="crane GBBBB, moist BBBBB, chomp BBBBB")
    assert re.search(r"1 and 3", conflict.text)
    assert "5 letters" in await ann.slash("solve", clues="crane GBBBB", length=4)


async def test_solving_a_shared_games_rows_assists_that_player_alone(world, ann, bob):
    await ann.play("rain", "area")
    await bob.dm.slash("solve", clues="area YYBB")
    assert "+11 points" in await ann.guess("rain")

    await ann.play("snow", "suit")
    question = await bob.slash("solve", clues="suit GBBB")
    assert "now assisted for you" in await bob.press(question, "Show advice (assisted)")
    assert "Assisted, so no points" in await bob.guess("snow")


async def test_rows_in_another_order_or_with_one_more_still_assist(world, ann):
    world.draw("crane")
    await ann.daily("moist", "plate")
    clues = "plate BBGBG, fuzzy BBBBB, moist BBBBB"
    question = await ann.dm.slash("solve", clues=clues)
    assert "now assisted for you" in await ann.dm.press(question, "Show advice (assisted)")
    assert "Assisted, so no points" in await ann.guess("crane")


async def test_solving_another_game_assists_nothing(world, ann):
    world.draw("crane")
    await ann.daily("moist")
    await ann.slash("solve", clues="moist BBBBB, build BYBBB")
    await ann.guess("plate")
    await ann.slash("solve", clues="moist BBBBB, plate BBBBB")
    assert "+10 points" in await ann.guess("crane")


@pytest.mark.slow
async def test_a_review_gives_top_skill_to_the_solvers_own_pick(ann, bob):
    await ann.play("rain", "fuzz", "area")
    assert "haven't finished" in await ann.slash("review")
    advice = await ann.press(await ann.slash("hint"), BEST)
    pick = re.search("`([A-Z]+)`", advice.text)[1].lower()
    board = await ann.guess(*dict.fromkeys([pick, "rain"]))

    review = await bob.press(board, "Review")
    assert review.private
    skills = [int(each) for each in re.findall(r"Skill \*\*(\d+)", review.text)]
    assert skills[0] < 70
    assert skills[2] == 99
    assert (
        f"{len(wordlists.secrets(4)):,} → {fitting(wordlists.secrets(4), 'rain', 'fuzz'):,}"
        in review
    )
    assert (await ann.slash("review")).text == review.text


async def test_the_solver_has_a_cooldown_for_each_player(world, ann, bob):
    await ann.play("rain", "area")
    for _ in range(8):
        assert "still fit" in await ann.slash("hint")
    assert "8 questions" in await ann.slash("hint")
    assert "still fit" in await bob.slash("hint")
    await world.wait(seconds=30)
    assert "still fit" in await ann.slash("hint")


async def test_a_full_solver_refuses_at_once_and_holds_up_no_guess(world, ann, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr("bot.solver.fitting", lambda *_: released.wait(10))
    asks = [
        asyncio.create_task(world.bot.solver.fit(player, Position(Rules())))
        for player in range(MAX_QUEUED + 1)
    ]
    assert "9 guesses left" in await ann.play("rain", "area")
    assert "solver is busy" in await ann.slash("hint")
    released.set()
    *served, refused = await asyncio.gather(*asks, return_exceptions=True)
    assert all(each is True for each in served)
    assert isinstance(refused, Busy)
