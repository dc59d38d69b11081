"""What `/list results` tells a manager."""

import csv
import io

from bot.chat.drawing.text import markdown_nodes, size
from bot.chat.lists import results as screens
from bot.model.list_results import ListResult, Outcome
from bot.services.lists.results import ListResults


async def rows_of(admin, *columns):
    _, data = await (await admin.slash("list results", name="Terms")).file()
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    return sorted(tuple(row[each] for each in columns) for row in rows)


async def test_each_player_of_a_shared_game_has_their_own_outcome(ann, bob, admin):
    await admin.add_list("Terms", "atom")
    await ann.slash("play", list="Terms")
    await ann.guess("rain", "cold")
    assert await rows_of(admin, "player", "word", "outcome") == [("Ann", "", "unfinished")]
    await bob.press(await bob.slash("hint"), "Best guess (assisted)")
    await bob.guess("atom")
    columns = ("player", "word", "guesses", "won", "outcome", "assisted", "own_guesses")
    assert await rows_of(admin, *columns) == [
        ("Ann", "atom", "3", "yes", "helped", "no", "2"),
        ("Bob", "atom", "3", "yes", "found", "yes", "1"),
    ]


async def test_those_who_struggled_come_first(world, ann, bob, cat, admin):
    await admin.add_list("Terms", "atom\ncell")
    world.draw("cell", "atom", "atom")
    for player in (ann, bob, cat):
        await player.slash("play", list="Terms", private=True)
    await ann.guess("rain", "cold", "cell")
    await bob.press(await bob.slash("hint"), "Best guess (assisted)")
    await bob.guess("atom")
    await cat.give_up()
    text = (await admin.slash("list results", name="Terms")).text
    assert sorted(("Ann", "Bob", "Cat", "cell", "atom"), key=text.index) == [
        "atom",
        "cell",
        "Cat",
        "Bob",
        "Ann",
    ]
    assert "**Ann**: found 1 of 1, average guesses 3" in text
    assert ("Cat", "gave up") in await rows_of(admin, "player", "outcome")


async def test_a_manager_is_not_shown_their_own_open_word(admin):
    await admin.add_list("Terms", "atom")
    await admin.slash("play", list="Terms", private=True)
    assert not (await admin.slash("list results", name="Terms")).reveals("atom")
    assert await rows_of(admin, "word", "outcome") == [("", "unfinished")]


def test_the_summary_of_a_large_class_fits_in_one_message():
    outcomes = list(Outcome)
    for name in ("A", "*" * 32, "🎉" * 32):
        rows = [
            ListResult(
                100 * player + word,
                player,
                name,
                f"{word:a>31}",
                7,
                7,
                outcomes[word % 5],
                word % 3 == 0,
                0,
            )
            for player in range(200)
            for word in range(100)
        ]
        summary = screens.results(ListResults("Terms", "UTC", rows, {})).embed.description
        assert size(summary) <= 4096 and markdown_nodes(summary) < 190
        assert "more players" in summary


async def test_a_word_that_ran_out_of_guesses_is_lost(ann, admin):
    await admin.add_list("Terms", "atom")
    await ann.slash("play", list="Terms", guesses=6)
    await ann.guess("rain", "cold", "mist", "snow", "wind", "hail")
    assert await rows_of(admin, "won", "outcome") == [("no", "lost")]
