"""The games that every dump of a format holds, and the moves that finish them.

Each file in a formats/ folder shows the same afternoon in one server. Ann won a shared game and
the daily. Bob gave up a game in his DM, is one guess into Ann's challenge, and has begun a shared
game. Cat started a race, finished it, and pasted a Wordle result.
"""

import itertools
from datetime import UTC, datetime

from bot.game.days import Period
from bot.model.players import Person
from bot.model.scores import LeaderboardKind
from bot.services.challenges import cards, respond
from bot.services.clock import Clock
from bot.services.context import Actor, Place
from bot.services.daily import dailies
from bot.services.play import guessing
from bot.services.runner import Services
from bot.services.scores import leaderboards, stats
from tests.storage.audit import broken_rules, connect
from wordlists.word_list import shipped_words

LATER_THAT_DAY = datetime(2026, 3, 2, 13, tzinfo=UTC)
ANN, BOB, CAT = (Person(id, name, name) for id, name in enumerate(("Ann", "Bob", "Cat"), 1))
GENERAL = Place(channel_id=20, server_id=10)
RACE, CHALLENGE = 1, 2


def load(script, path):
    with connect(path) as db:
        db.executescript(script.read_text(encoding="utf-8"))
    return path


async def play_on(store):
    async with store.open() as database:
        services = Services(database, shipped_words, Clock(lambda: LATER_THAT_DAY))
        events = itertools.count(1_000_000)

        def act(person, request, *arguments):
            return services.write_as(Actor(person, GENERAL, next(events)), request, *arguments)

        async def leaders(kind):
            table = await act(ANN, leaderboards.leaderboard, kind, Period.ALL, 0)
            return [(each.name, each.total.points) for each in table.ranks]

        question = await act(BOB, guessing.guess_here, "fern")
        assert [each.mode for each in question.boards] == ["shared", "challenge"]
        shared = await act(BOB, guessing.guess, question.boards[0].id, "fern")
        assert (shared.rows, shared.points) == ((("fish", "GBBB"), ("fern", "GGGG")), 11)
        assert await leaders(LeaderboardKind.GAMES) == [("Ann", 11), ("Bob", 11)]

        challenge = await act(BOB, respond.accept, CHALLENGE)
        assert (challenge.challenge.clue, challenge.rows) == ("It falls", (("hail", "BBBB"),))
        assert (await act(BOB, guessing.guess_here, "snow")).points == 11

        await act(ANN, respond.accept, RACE)
        await act(ANN, guessing.guess_here, "mist")
        race = await services.read(cards.card, RACE)
        assert [(each.name, each.guesses) for each in race.finishers] == [("Ann", 1), ("Cat", 2)]

        assert (await act(ANN, dailies.begin)).streak == (1, 1)
        assert (await act(CAT, dailies.begin)).theme == "high-contrast"
        assert (await act(CAT, guessing.guess_here, "crane")).points == 12
        assert await leaders(LeaderboardKind.DAILY) == [("Cat", 12), ("Ann", 11)]

        assert await leaders(LeaderboardKind.WORDLE) == [("Cat", 11)]
        bob = (await act(BOB, stats.player_stats, BOB.id)).standard
        assert (bob.played, bob.won) == (4, 2)
    with store.snapshot() as db:
        assert broken_rules(db) == {}
