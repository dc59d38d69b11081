"""Races."""

import re

import pytest


def table(card):
    return re.findall(r"` ?\d+` \*\*(.+?)\*\* · (\w+)/", card.text)


async def race(world, starter, secret="rain", **options):
    world.draw(secret)
    return await starter.slash("race", **options)


async def test_finishers_rank_by_guesses_then_time_with_assisted_games_last(world, ann, bob, cat):
    card = await race(world, ann)
    assert not card.private
    dan, eve = world.player("Dan"), world.player("Eve")
    await ann.press(card, "Join")
    await world.wait(seconds=50)
    for player in (bob, cat, dan, eve):
        assert (await player.press(card, "Join")).private
    await dan.guess("area")
    await dan.press(await dan.slash("hint"), "Best guess (assisted)")
    await dan.guess("rain")
    await eve.give_up()
    await ann.guess("area", "rain")
    await cat.guess("area", "bolt", "rain")
    await bob.guess("area", "rain")
    assert table(card) == [("Bob", "2"), ("Ann", "2"), ("Cat", "3"), ("Dan", "2")]
    assert "` \N{EN DASH}` **Eve** · X/10" in card
    assert not card.reveals("rain")
    assert "**Ann** · 11 points" in await ann.slash("leaderboard", board="challenges")


async def test_the_starter_closes_it_once_all_have_finished(world, ann, bob):
    card = await race(world, ann)
    await bob.press(card, "Join")
    assert "still playing" in await ann.press(card, "Close")
    await bob.guess("rain")
    assert "Only whoever started" in await bob.press(card, "Close")
    assert "give it away" in await ann.press(card, "Results")
    await ann.press(card, "Close")
    assert "[RAIN]" in card
    assert "`RAIN`" in await ann.press(card, "Results")
    assert "Bob** started a race" in await bob.press(card, "Play again")


async def test_closing_ends_unfinished_games_unscored(world, ann, bob):
    for ends in ("by its starter", "by itself"):
        card = await race(world, ann, "rain" if ends == "by itself" else "snow")
        await bob.press(card, "Join")
        board = await bob.guess("area")
        if ends == "by itself":
            await world.wait(hours=24)
        else:
            await world.wait(hours=1)
            await ann.press(card, "Close")
        assert "race has closed" in card
        assert "race has closed" in await bob.fill(board, "Guess", "rain")
        assert "No games finished" in await bob.slash("stats")


@pytest.mark.slow
async def test_a_hundred_finishers_fit_the_card_and_its_results(world, ann):
    card = await race(world, ann)
    for number in range(100):
        player = world.player(f"{number:03}" + "*" * 29)
        await player.press(card, "Join")
        await player.guess("rain")
    assert len(table(card)) == 15
    assert "85 more" in card
    assert "Page 2 of 34" in await player.press(await player.press(card, "Results"), "Next")


async def test_a_starter_may_have_three_races_open(ann):
    cards = [await ann.slash("race") for _ in range(3)]
    assert "3 races open" in await ann.slash("race")
    await ann.press(cards[0], "Close")
    assert "Join" in (await ann.slash("race")).buttons


async def test_a_race_leaves_its_starters_prompt_open(ann):
    await ann.slash("challenge")
    await ann.slash("race")
    assert "secret word" in await ann.dm.say("rain")


async def test_a_race_in_a_dm_has_a_code_for_friends(world, ann, bob):
    card = await race(world, ann.dm)
    await bob.dm.slash("accept", code=re.search(r"code:([\w-]+)", card.text)[1])
    await bob.dm.say("rain")
    assert table(card) == [("Bob", "1")]
