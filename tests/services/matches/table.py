"""A few players around a real database, with a clock that the test moves."""

import itertools
import random
from datetime import UTC, datetime

from bot.model.matches import Phase
from bot.model.players import Person
from bot.services.clock import Clock
from bot.services.context import Actor, Place
from bot.services.matches import deadlines, hosting, players, views
from bot.services.matches.hosting import MatchOptions
from bot.services.play import guessing
from bot.services.runner import Services
from wordlists.word_list import shipped_words

SERVER, CHANNEL = 7, 8
HERE = Place(CHANNEL, SERVER)
ANN, BOB, CAT, DAN = (
    Person(101 + number, name, name) for number, name in enumerate(("Ann", "Bob", "Cat", "Dan"))
)
SECRETS = ("crane", "abide", "speed")
MISSES = ("humor", "salty", "cynic", "dread", "mount", "think")


class Table:
    def __init__(self, database):
        self.now = datetime(2026, 3, 4, 12, tzinfo=UTC).timestamp()
        self.secrets = list(SECRETS)
        self._chance, self._requests = random.Random(0), itertools.count(1)
        self.services = self.connect(database)
        self.match_id = None

    def connect(self, database, **options):
        clock = Clock(lambda: datetime.fromtimestamp(self.now, UTC))
        return Services(database, shipped_words, clock, self._choose, **options)

    def _choose(self, pool):
        fixed = self.secrets and self.secrets[0] in pool
        return self.secrets.pop(0) if fixed else self._chance.choice(pool)

    def actor(self, person, place=None, **powers):
        place = place or (Place(reachable=False) if person.is_guest else HERE)
        return Actor(person, place, next(self._requests), **powers)

    async def act(self, who, use_case, *arguments, **keywords):
        actor = who if isinstance(who, Actor) else self.actor(who)
        return await self.services.write_as(actor, use_case, *arguments, **keywords)

    async def state(self):
        return await self.services.read(views.state, self.match_id)

    async def lobby(self, starter, *others, **options):
        opened = await self.act(starter, hosting.open_lobby, MatchOptions(**options))
        self.match_id = opened.match.id
        for person in others:
            await self.act(person, players.join, self.match_id)
        return await self.state()

    async def first_round(self, starter, *others, **options):
        await self.lobby(starter, *others, **options)
        await self.act(starter, hosting.start, self.match_id)
        return await self.reach_deadline()

    async def reach_deadline(self):
        self.now = (await self.state()).match.deadline
        await self.services.write(deadlines.advance, self.match_id)
        return await self.state()

    async def board(self, person):
        return await self.act(person, views.open_board, self.match_id)

    async def guess(self, person, *words, after=0):
        self.now += after
        game_id = (await self.state()).standing_of(person.id).grid.game_id
        for word in words:
            board = await self.act(person, guessing.guess, game_id, word)
        return board


def scores(state):
    return [(each.rank, each.name, each.points, each.seconds) for each in state.standings]


async def in_phase(table, phase):
    """Bring a match of Ann and Bob to this phase. In a round, Ann has made one guess."""
    await table.lobby(ANN, BOB, rounds=2, minutes=1)
    if phase is not Phase.LOBBY:
        await table.act(ANN, hosting.start, table.match_id)
    while (state := await table.state()).match.phase is not phase:
        if (await table.reach_deadline()).match.phase is Phase.ROUND:
            await table.guess(ANN, MISSES[0])
    return state
