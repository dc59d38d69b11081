"""A race keeps its word, counts only with two players, and closes when they are done."""

import json
import re

import pytest

from bot.services.challenges import cards
from tests.cogs.test_server_limits import export

MISSES = ("bolt", "mist", "duck", "jump", "fish", "glow")


async def race(world, *players, secret="rain"):
    world.draw(secret)
    card = await players[0].slash("race", guesses=6)
    for player in players:
        await player.press(card, "Join")
    return card


async def points(player):
    board = await player.slash("leaderboard", board="challenges")
    return dict(re.findall(r"\*\*(\w+)\*\* · (\d+) point", board.text))


async def badges(player):
    return set(json.loads(await export(player))["badges"])


def minutes_left(world, card):
    return round((int(re.search(r"Closes <t:(\d+)", card.text)[1]) - world.now().timestamp()) / 60)


@pytest.mark.parametrize("gives_up", [True, False])
async def test_whoever_did_not_find_the_word_sees_it_only_at_the_close(world, ann, bob, gives_up):
    card = await race(world, ann, bob)
    await ann.guess("area", "rain")
    await bob.guess(*MISSES[:5])
    board = await (bob.give_up() if gives_up else bob.guess(MISSES[5]))
    assert "hidden until the race closes" in board
    review = await bob.press(board, "Review")
    assert "until the race closes" in review
    for seen in (
        board,
        review,
        await bob.press(card, "Join"),
        await bob.press(card, "Results"),
        await bob.slash("review"),
        await bob.slash("hint"),
        await bob.slash("board"),
        await bob.slash("share"),
    ):
        assert not seen.reveals("rain") and not seen.reveals("area")
    assert [game["secret"] for game in json.loads(await export(bob))["games"]] == [None]
    assert "`BOLT`" in await ann.press(card, "Results")

    await ann.press(card, "Close")
    assert (await bob.press(board, "Review")).text.count("Skill **") >= 5
    assert "`AREA`" in await bob.press(card, "Results")
    assert [game["secret"] for game in json.loads(await export(bob))["games"]] == ["rain"]


@pytest.mark.parametrize(("rules", "count"), [("double", 2), ("quad", 4)])
async def test_a_race_on_several_boards_keeps_the_words_not_found(world, ann, rules, count):
    words = ("crane", "moist", "bread", "lunch")[:count]
    world.draw(*words)
    await ann.press(await ann.slash("race", rules=rules), "Join")
    await ann.guess("crane")
    board = await ann.give_up()
    assert "hidden until the race closes" in board
    assert not any(map(board.reveals, words[1:]))
    assert "moist" not in await export(ann)


async def test_a_race_counts_for_all_once_two_have_played_it_out(world, ann, bob, cat):
    await race(world, ann, bob, cat)
    assert "don't count on the leaderboard unless" in await ann.guess("rain")
    await cat.give_up()
    assert await points(ann) == {}
    assert await badges(ann) == set()
    await bob.guess(*MISSES)
    assert (await points(ann))["Ann"] == "12"
    assert {"first-try", "beat-par"} <= await badges(ann)


async def test_a_win_after_another_players_loss_counts_at_once(world, ann, bob):
    await race(world, ann, bob)
    await bob.guess(*MISSES)
    board = await ann.guess("rain")
    assert "don't count" not in board and "You earned a badge" in board
    assert (await points(ann))["Ann"] == "12"


async def test_a_late_par_gives_no_badge_for_racing_alone(world, ann):
    card = await race(world, ann)
    await ann.guess("rain")
    challenge_id = int(card.button_id("Join").split(":")[-1])
    await world.run_use_case(ann, lambda tx, _: cards.set_par(tx, challenge_id, 4))
    assert await badges(ann) == set()


async def test_a_result_from_before_a_reset_does_not_come_back(world, ann, bob, admin):
    await race(world, ann, bob)
    await ann.guess("rain")
    await world.wait(minutes=1)
    await admin.press(await admin.slash("server reset"), "Reset")
    await world.wait(minutes=1)
    await bob.guess("rain")
    assert await points(bob) == {"Bob": "12"}


async def test_it_closes_half_an_hour_after_the_last_player_is_done(world, ann, bob, cat):
    card = await race(world, ann)
    await ann.guess("rain")
    assert minutes_left(world, card) == 24 * 60
    await bob.press(card, "Join")
    await bob.guess("area", "rain")
    assert minutes_left(world, card) == 30 and "unless someone else joins" in card

    await world.wait(minutes=29)
    board = await cat.press(card, "Join")
    assert minutes_left(world, card) == 24 * 60 - 29 and "unless" not in card
    await world.wait(minutes=40)
    assert "You got it in 1" in await cat.fill(board, "Guess", "rain")
    assert minutes_left(world, card) == 30
    await world.wait(minutes=31)
    assert "race has closed" in card
    assert "**Ann** won" in world.public()[-1]
