"""Two moves in one match that overlap in two processes must end as if one had come first."""

import asyncio
import itertools
from dataclasses import replace

import pytest

from bot.game.errors import Refusal
from bot.services.accounts import bans, privacy
from bot.services.matches import deadlines, hosting, players
from bot.services.play import guessing
from tests.harness.store import SqliteStore
from tests.postgres.test_overlapping_moves import StaleDatabase
from tests.services.matches.table import ANN, BOB, CAT, DAN, Table
from tests.storage.audit import broken_rules

EVE = DAN._replace(id=105, name="Eve", nickname="Eve")
MATCH, BOBS_GAME, CATS_GAME = 1, 2, 3


async def in_the_countdown(table):
    await table.lobby(ANN, BOB, CAT)
    await table.act(ANN, hosting.start, MATCH)


async def in_a_round(table):
    await table.first_round(ANN, BOB, CAT)
    await table.guess(ANN, "crane")


async def on_the_podium(table):
    await table.first_round(ANN, BOB, rounds=1)
    await table.reach_deadline()


def advance_at(seconds):
    """The players' moves are made in time, and this one once these seconds have passed."""
    return lambda tx, _: deadlines.advance(replace(tx, now=tx.now + seconds), MATCH)


def rematch(tx, actor):
    hosting.rematch(tx, actor, MATCH, page_is_on=False)


MOVES = {
    "countdown ends": (DAN, advance_at(5)),
    "countdown ends elsewhere": (EVE, advance_at(5)),
    "time is up": (DAN, advance_at(180)),
    "time is up elsewhere": (EVE, advance_at(180)),
    "join": (DAN, players.join, MATCH),
    "rival joins": (EVE, players.join, MATCH),
    "ban": (ANN, bans.ban, DAN.id),
    "delete": (BOB, privacy.delete, BOB.id),
    "win": (BOB, guessing.guess, BOBS_GAME, "crane"),
    "rival wins": (CAT, guessing.guess, CATS_GAME, "crane"),
    "miss": (BOB, guessing.guess, BOBS_GAME, "humor"),
    "remove": (ANN, players.remove, MATCH, CAT.id),
    "rematch": (ANN, rematch),
    "rival's rematch": (BOB, rematch),
}
RIVALS = [
    (in_the_countdown, "countdown ends", "countdown ends elsewhere"),
    (in_the_countdown, "countdown ends", "rival joins"),
    (in_the_countdown, "countdown ends", "delete"),
    (in_the_countdown, "join", "rival joins"),
    (in_the_countdown, "join", "ban"),
    (in_a_round, "win", "rival wins"),
    (in_a_round, "win", "remove"),
    (in_a_round, "win", "time is up"),
    (in_a_round, "miss", "time is up"),
    (in_a_round, "time is up", "time is up elsewhere"),
    (on_the_podium, "rematch", "rival's rematch"),
]
OUTCOME = [
    "SELECT phase, round, starter_id FROM matches",
    "SELECT player_id, presence, played, points FROM match_players",
    "SELECT status, match_round FROM challenges",
    "SELECT status, player_id FROM games",
    "SELECT code, player_id FROM guesses",
    "SELECT board, player_id, points FROM totals",
]


async def play(table, services, name):
    person, use_case, *arguments = MOVES[name]
    try:
        await services.write_as(table.actor(person), use_case, *arguments)
    except Refusal:
        return "refused"
    return "done"


def outcome(store, answers):
    with store.snapshot() as db:
        assert broken_rules(db) == {}
        return answers, [sorted(db.execute(sql), key=repr) for sql in OUTCOME]


async def in_turn(path, prepare, *names):
    store = SqliteStore(path)
    async with store.open() as database:
        await prepare(table := Table(database))
        return outcome(store, {name: await play(table, table.services, name) for name in names})


@pytest.mark.parametrize(
    ("prepare", "early", "late"),
    [(prepare, *pair) for prepare, *group in RIVALS for pair in itertools.permutations(group)],
)
async def test_overlapping_moves_end_as_if_one_came_first(
    store, tmp_path, monkeypatch, prepare, early, late
):
    monkeypatch.setattr(players, "MOST_PLAYERS", 4)
    async with store.open() as ours, store.open() as theirs:
        table, stale = Table(ours), StaleDatabase(theirs)
        await prepare(table)
        waiting = asyncio.create_task(play(table, table.connect(stale), late))
        await asyncio.to_thread(stale.began.wait, 20)
        answers = {early: await play(table, table.services, early)}
        stale.resume.set()
        answers[late] = await waiting
    assert outcome(store, answers) in [
        await in_turn(tmp_path / "one.db", prepare, early, late),
        await in_turn(tmp_path / "other.db", prepare, late, early),
    ]
