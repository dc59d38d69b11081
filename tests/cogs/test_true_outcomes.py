"""A finished game says what it really earned."""

import json

from tests.cogs.test_server_limits import export
from tests.storage.audit import broken_rules


async def test_a_shared_board_names_those_whose_points_are_over_the_days_limit(world, ann, bob):
    for word in ("bolt", "mist", "duck", "jump", "fish", "glow", "snow", "wind", "lamp", "door"):
        assert "don't count" not in await ann.play(word, word)
    await ann.play("rain", "raid")
    board = await bob.guess("rain")
    assert "The points of Ann don't count on the leaderboard" in board
    assert "first 10 games" in board
    assert json.loads(await export(ann))["games"][-1]["uncounted"] == "daily-limit"


async def test_a_second_challenge_from_one_setter_says_that_it_does_not_count(ann, bob):
    await bob.press(await ann.challenge("rain"), "Accept")
    assert "don't count" not in await bob.guess("rain")
    await bob.press(await ann.challenge("snow"), "Accept")
    assert "only one challenge a day from the same person" in await bob.guess("snow")


async def test_finding_the_first_word_of_a_double_is_not_helping(world, ann, bob):
    world.draw("crane", "moist")
    await ann.slash("variant", rules="double")
    await ann.guess("crane")
    board = await bob.guess("moist")
    assert "Ann scored" in board and "Team player" not in board


async def test_a_player_who_is_banned_during_a_round_gets_nothing(world, ann, bob, admin):
    await ann.play("rain", "raid")
    await admin.slash("server ban", player=ann)
    board = await bob.guess("rain")
    assert "Bob got it" in board and "helped" not in board and "badge for Ann" not in board
    assert json.loads(await export(ann))["badges"] == {}
    with world.store.snapshot() as db:
        assert broken_rules(db) == {}
    world.store.change("DELETE FROM results")
    with world.store.snapshot() as db:
        rule = "all who guessed in a finished game have played it, unless they are banned"
        assert [player_id for _, player_id in broken_rules(db)[rule]] == [bob.id]


async def test_the_best_guess_in_a_daily_ends_the_streak_and_says_so(world, ann):
    world.draw("crane")
    assert "Streak **1**" in await ann.daily("crane")
    await world.wait(days=1)
    world.draw("moist")
    await ann.daily("bread")
    hint = await ann.slash("hint")
    assert "your streak ends" in hint
    await ann.press(hint, "Best guess (assisted)")
    board = await ann.guess("moist")
    assert "ends your streak" in board and "Streak **0**, best 1" in board


async def test_help_in_a_second_languages_daily_leaves_the_streak(world, ann):
    world.draw("crane")
    await ann.daily("crane")
    await ann.daily(language="es")
    assert "streak ends" not in await ann.slash("hint")


async def test_a_daily_that_was_only_opened_is_no_loss(world, ann, bob):
    await world.wait(days=1)
    world.draw("crane")
    assert "past daily" in await ann.press(await ann.daily("crane"), "Play again")
    await bob.daily()
    await world.wait(days=2)
    assert "1/6" in await ann.slash("share")
    assert "No games finished" in await bob.slash("stats")


async def test_share_prefers_todays_daily_until_it_is_shared_here(world, ann):
    await world.wait(days=1)
    world.draw("crane")
    board = await ann.daily("crane")
    world.draw("moist")
    await ann.press(board, "Play again")
    await ann.guess("bread", "moist")
    assert "1/6" in await ann.slash("share")
    assert "2/6 (archive)" in await ann.slash("share")
