"""Summaries, figures and leaderboards."""

import re
from datetime import UTC, datetime
from io import BytesIO

from PIL import Image

from bot.chat.dispatch.interaction_request import ANSWER_ATTEMPTS

MISSES = ["bolt", "chew", "dump", "fuzz", "gosh", "jump"]


def ranking(board):
    return re.findall(r"` ?(\d+)` \*\*(.+?)\*\* · ([\d,]+) point", board.text)


async def test_a_summary_is_plain_text_shared_once_in_each_channel(world, ann, bob):
    assert "haven't finished" in await ann.slash("share")
    board = await ann.play("rain", "area", "rain", hard=True)
    summary = await ann.slash("share")
    assert not summary.private
    assert (
        summary.message.content
        == "Word Code 2/10*\n\n🟨🟨⬛⬛\n🟩🟩🟩🟩\nFound by Ann in a shared game."
    )
    assert "already been shared" in await bob.press(board, "Share")
    assert "2/10*" in await ann.at(world.new_channel()).slash("share")


async def test_a_loss_is_an_x_and_the_button_says_who_shared(ann):
    summary = await ann.press(await ann.play("rain", *MISSES, guesses=6), "Share")
    assert summary.text == "Word Code X/6\n\n" + "⬛⬛⬛⬛\n" * 6 + "-# Shared by Ann"


async def test_a_share_that_failed_can_be_tried_again(world, ann):
    await ann.play("rain", "rain")
    world.refuse("POST", "/interactions/*/callback", times=ANSWER_ATTEMPTS)
    assert (await ann.slash("share")).private
    assert "1/10" in await ann.slash("share")


async def test_all_who_guessed_share_the_win_and_a_mere_starter_does_not(ann, bob, cat):
    await cat.play("rain")
    await ann.guess("area", "bolt")
    await bob.guess("rain")
    assert "Played **1** · Won **1** (100%) · Points **2**" in await ann.slash("stats")
    stats = await ann.slash("stats", player=bob)
    assert "Played **1** · Won **1** (100%) · Points **10**" in stats
    assert "Wins: 1 in 3 guesses" in (await stats.file())[0].description
    assert "No games finished" in await cat.slash("stats")


async def test_stats_come_as_a_picture_with_alt_text(world, ann):
    games = {"snow": ["snow"], "mist": ["mist"], "hail": ["area", "hail"], "wind": ["wind"]}
    for secret, words in {**games, "rain": MISSES}.items():
        await ann.play(secret, *words, guesses=6)
        await world.wait(days=2)
    stats = await ann.slash("stats")
    attachment, data = await stats.file()
    assert "Won **4** (80%)" in stats
    assert "Won 4 (80%)" in attachment.description
    assert "3 in 1 guess, 1 in 2 guesses" in attachment.description
    assert Image.open(BytesIO(data)).format == "PNG"


async def test_a_leaderboard_ranks_this_server_only(world, ann, bob):
    await ann.play("rain", "area", "rain")
    await bob.play("snow", "snow")
    await ann.dm.play("mist", "mist")
    await ann.at(await world.new_server()).play("hail", "hail")
    await bob.press(await ann.challenge("wind", opponent=bob), "Accept")
    await bob.guess("area", "bolt", "wind")
    assert ranking(await ann.slash("leaderboard")) == [("1", "Bob", "12"), ("2", "Ann", "11")]
    assert ranking(await ann.slash("leaderboard", board="challenges")) == [("1", "Bob", "10")]


async def test_periods_follow_the_servers_calendar(world, ann, admin):
    await admin.slash("server settings", timezone="Tokyo")
    await world.wait_until(datetime(2026, 1, 31, 14, 59, tzinfo=UTC))
    await ann.play("rain", "rain")
    await world.wait(minutes=1)  # Sunday 1 February in Tokyo
    await ann.play("snow", "area", "snow")

    async def points():
        boards = [await ann.slash("leaderboard", period=each) for each in ("week", "month", "all")]
        return [[row[2] for row in ranking(board)] for board in boards]

    assert await points() == [["23"], ["11"], ["23"]]
    await world.wait(days=1)
    assert await points() == [[], ["11"], ["23"]]


async def test_only_the_first_ten_games_of_a_day_count(world, ann):
    words = [*MISSES, "rain", "snow", "mist", "hail", "wind"]
    for word in words:
        await ann.play(word, word)
    assert ranking(await ann.slash("leaderboard")) == [("1", "Ann", "120")]
    assert "Points **132**" in await ann.slash("stats")
    await world.wait(days=1)
    await ann.play("gale", "gale")
    assert ranking(await ann.slash("leaderboard")) == [("1", "Ann", "132")]


async def test_only_one_challenge_a_day_from_each_setter_counts(world, ann, bob, cat):
    for setter, days, total in ((ann, 0, "12"), (ann, 0, "12"), (cat, 0, "24"), (ann, 1, "36")):
        await world.wait(days=days)
        await bob.press(await setter.challenge("rain", opponent=bob), "Accept")
        await bob.guess("rain")
        assert ranking(await bob.slash("leaderboard", board="challenges"))[0][2] == total


async def test_ties_share_a_rank_and_pages_show_the_askers_own(world, ann):
    world.draw("crane")
    await ann.daily("slate", "crane")
    for number in range(11):
        await world.player(f"Player {number}").daily("crane")
    first = await ann.slash("leaderboard", board="daily")
    assert [row[0] for row in ranking(first)] == ["1"] * 10
    assert "You are ranked **12** of 12" in first
    assert [row[0] for row in ranking(await ann.press(first, "Next"))] == ["1", "12"]


async def test_a_table_shows_the_escaped_name_last_seen(world, ann):
    await ann.play("rain", "rain")
    world.env.backend.get_guild(world.guilds[0].id).members[ann.id].nick = "_new_"
    await ann.slash("play")
    assert ranking(await ann.slash("leaderboard")) == [("1", r"\_new\_", "12")]
