"""Each badge is announced once, on the board that earned it, and shown in /stats."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.game.family import FAMILY
from bot.services.scores import badges
from bot.storage.backends.sqlite.schema import migrations
from tests.cogs.test_dodger import cornering_guesses


def held(world):
    return set(world.sql("SELECT player_id, badge FROM badges"))


def earned_by_stored_games(world):
    """Run the part of the migration that gives badges for the games that are already stored."""
    script = migrations()[3]
    script = script[script.index("CREATE TEMPORARY TABLE wins") : script.index("DROP TABLE wins")]
    with world.store.snapshot() as live, closing(sqlite3.connect(":memory:")) as db:
        live.backup(db)
        db.executescript(f"DELETE FROM badges; {script}")
        return set(db.execute("SELECT player_id, badge FROM badges"))


@pytest.mark.parametrize(
    ("badge", "words", "options"),
    [
        ("First try", "rain", {}),
        ("Close call", "area bolt mist snow cold rain", {"guesses": 6}),
        ("The hard way", "area raid rain", {"hard": True}),
        ("Right or nothing", "bolt pail raid rain", {}),
    ],
)
async def test_a_badge_is_announced_once(world, ann, badge, words, options):
    board = await ann.dm.play("rain", *words.split(), **options)
    assert "You earned a badge" in board and badge in board
    assert "badge" not in await ann.dm.play("rain", *words.split(), **options)
    stats = await ann.slash("stats")
    assert "(1 of 12)" in stats and badge in stats
    assert earned_by_stored_games(world) == held(world)


async def test_an_ordinary_or_assisted_win_earns_none(world, ann):
    await ann.play("rain", "area", "rain", hard=False)
    await ann.play("snow")
    await ann.press(await ann.slash("hint"), "Best guess (assisted)")
    assert "badge" not in await ann.guess("snow")
    assert held(world) == earned_by_stored_games(world) == set()


async def test_a_shared_board_names_who_earned_what(world, ann, bob):
    await ann.play("rain", "raid")
    assert "New badge for Ann: 🤝\xa0**Team player**" in await bob.guess("rain")
    assert held(world) == earned_by_stored_games(world) == {(ann.id, "team-player")}


async def test_beating_par(world, ann, bob):
    await bob.press(await ann.challenge("snow"), "Accept")
    assert "Under par" in await bob.guess("area", "snow")
    assert held(world) == earned_by_stored_games(world) == {(bob.id, "beat-par")}


async def test_a_streak_of_seven(world, ann):
    for day in range(1, 9):
        world.draw("crane")
        assert ("Seven days" in await ann.daily("slate", "crane")) == (day == 7)
        await world.wait(days=1)
    assert earned_by_stored_games(world) == {(ann.id, "streak-7")}
    assert held(world) == {(ann.id, "streak-7"), (ann.id, "champion")}


async def test_many_wins(ann, monkeypatch):
    monkeypatch.setattr(badges, "MANY_WINS", 2)
    assert "hundred wins" not in await ann.play("rain", "rain")
    assert "hundred wins" in await ann.play("snow", "snow")


async def test_a_win_in_every_variant(world, ann):
    board = await ann.play("rain", "rain")
    secrets = {"colours": "rgbb", "bulls": "barn", "jotto": "grape", "lingo": "chain"}
    secrets |= {"double": "crane moist", "quad": "bread lunch spike ghost", "dodger": ""}
    assert secrets.keys() == FAMILY.keys() - {"word"}
    for rules, secret in secrets.items():
        assert "All-rounder" not in board
        world.draw(*secret.split())
        await ann.slash("variant", rules=rules)
        board = await ann.guess(*secret.split() or cornering_guesses())
    assert "All-rounder" in board


async def test_badges_are_exported_and_deleted(world, ann):
    await ann.play("rain", "rain")
    exported = json.loads((await (await ann.slash("privacy export")).file())[1])
    assert list(exported["badges"]) == ["first-try"]
    await ann.press(await ann.slash("privacy delete"), "Delete")
    assert held(world) == set()


async def test_beating_par_before_it_is_known(world, ann, bob, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.services.hints.solver_queue.MAX_QUEUED_FOR_LONG_WORK", 0)
        await bob.press(await ann.challenge("snow"), "Accept")
        await bob.guess("area", "snow")
    assert held(world) == set()
    with world.env._bot_scope():
        await world.bot.solver.find_par(1)
    assert held(world) == {(bob.id, "beat-par")}
