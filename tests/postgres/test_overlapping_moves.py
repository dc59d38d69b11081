"""Two moves that overlap in two processes must end as if one of them had come first.

One move takes its snapshot, the other commits, and then the first goes on. SQLite, which has one
writer, shows what each of the two orders gives.
"""

import asyncio
import itertools
import threading
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.game.errors import Refusal
from bot.game.rules import Rules
from bot.services.accounts import privacy
from bot.services.challenges import create, direct_messages, respond
from bot.services.clock import Clock
from bot.services.context import Actor, Place
from bot.services.daily import dailies
from bot.services.hints import assistance
from bot.services.play import giving_up, guessing, start
from bot.services.play.game_options import GameOptions
from bot.services.runner import Services
from bot.services.scores import sharing
from tests.harness.store import SqliteStore
from tests.services.simulation import PEOPLE, SmallLexicon
from tests.storage.audit import broken_rules

ANN, BOB, CAT, DAN, EVE = PEOPLE
HERE, ELSEWHERE = Place(11, server_id=1), Place(21, server_id=2)
ANNS_DM = Place(31, dm=True)
SHARED, DAILY, CHALLENGE, RACE = 1, 2, 1, 2

SECRETS = ("rain", "crane", "mist", "fern", "glow")
BEFOREHAND = [
    (BOB, HERE, start.start_game, Rules(limit=6)),
    (BOB, HERE, guessing.guess, SHARED, "look"),
    (BOB, HERE, dailies.begin),
    (ANN, HERE, create.start_prompt, Rules(limit=6), CAT, None),
    (ANN, ANNS_DM, direct_messages.handle_text, "snow"),
    (ANN, HERE, create.start_race, GameOptions(length=4, limit=6)),
]
MOVES = {
    "miss": (CAT, HERE, guessing.guess, SHARED, "mist"),
    "win": (BOB, HERE, guessing.guess, SHARED, "rain"),
    "rival wins": (DAN, HERE, guessing.guess, SHARED, "rain"),
    "give up": (BOB, HERE, giving_up.give_up, SHARED),
    "take help": (CAT, HERE, assistance.mark_assisted, SHARED),
    "win the daily": (BOB, HERE, guessing.guess, DAILY, "crane"),
    "miss the daily": (BOB, ELSEWHERE, guessing.guess, DAILY, "abide"),
    "open the daily elsewhere": (BOB, ELSEWHERE, dailies.begin),
    "share the daily": (BOB, ELSEWHERE, sharing.share, DAILY),
    "begin a daily": (EVE, HERE, dailies.begin),
    "begin a daily elsewhere": (EVE, ELSEWHERE, dailies.begin),
    "start": (DAN, ELSEWHERE, start.start_game, Rules(limit=6)),
    "rival starts": (EVE, ELSEWHERE, start.start_game, Rules(limit=6)),
    "accept": (CAT, HERE, respond.accept, CHALLENGE),
    "decline": (CAT, ELSEWHERE, respond.decline, CHALLENGE),
    "withdraw": (ANN, HERE, create.withdraw, CHALLENGE),
    "join the race": (DAN, HERE, respond.accept, RACE),
    "close the race": (ANN, HERE, respond.close_race, RACE),
    "delete": (BOB, ELSEWHERE, privacy.delete, BOB.id),
}
RIVALS = [
    ("miss", "win", "rival wins", "give up", "take help", "delete"),
    ("win the daily", "miss the daily", "open the daily elsewhere", "share the daily", "delete"),
    ("win", "win the daily"),
    ("begin a daily", "begin a daily elsewhere"),
    ("start", "rival starts"),
    ("accept", "decline", "withdraw"),
    ("join the race", "close the race"),
]
# Ids are left out, because a transaction that is run again skips some.
OUTCOME = [
    "SELECT mode, status, assisted, player_id, channel_id FROM games",
    "SELECT turn, code, player_id FROM guesses",
    "SELECT player_id, won_in, points, serial FROM results",
    "SELECT server_id, board, player_id, points, won, played FROM totals",
    "SELECT status, opponent_id FROM challenges",
    "SELECT id FROM players",
]


class StaleDatabase:
    """A write takes its snapshot, and then waits for `resume` before it does anything."""

    def __init__(self, database):
        self._database = database
        self.began, self.resume = threading.Event(), threading.Event()

    async def write(self, work, order_key):
        def late(db):
            db.execute("SELECT 1")
            self.began.set()
            assert self.resume.wait(20)
            return work(db)

        return await self._database.write(late, order_key)


events = itertools.count(1)


async def play(services, person, place, use_case, *arguments):
    try:
        await services.write_as(Actor(person, place, next(events)), use_case, *arguments)
    except Refusal:
        return "refused"
    return "done"


async def prepared(database):
    now = datetime(2026, 3, 1, 12, tzinfo=UTC)
    drawn = itertools.cycle(SECRETS)
    services = Services(
        database, lambda _: SmallLexicon(), Clock(lambda: now), lambda _: next(drawn)
    )
    assert {await play(services, *move) for move in BEFOREHAND} == {"done"}
    return services


def outcome(store, answers):
    with store.snapshot() as db:
        assert broken_rules(db) == {}
        return answers, [sorted(db.execute(sql), key=repr) for sql in OUTCOME]


async def in_turn(path, *names):
    store = SqliteStore(path)
    async with store.open() as database:
        services = await prepared(database)
        return outcome(store, {name: await play(services, *MOVES[name]) for name in names})


@pytest.mark.parametrize(
    ("early", "late"), [pair for group in RIVALS for pair in itertools.permutations(group, 2)]
)
async def test_overlapping_moves_end_as_if_one_came_first(store, tmp_path, early, late):
    async with store.open() as ours, store.open() as theirs:
        services, stale = await prepared(ours), StaleDatabase(theirs)
        waiting = asyncio.create_task(play(replace(services, database=stale), *MOVES[late]))
        await asyncio.to_thread(stale.began.wait, 20)
        answers = {early: await play(services, *MOVES[early])}
        stale.resume.set()
        answers[late] = await waiting
    assert outcome(store, answers) in [
        await in_turn(tmp_path / "one.db", early, late),
        await in_turn(tmp_path / "other.db", late, early),
    ]
