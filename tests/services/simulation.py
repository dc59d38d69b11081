"""The base of the state machine: five players, a few words and a real database."""

import asyncio
import itertools
import random
from contextlib import AsyncExitStack, ExitStack
from datetime import UTC, datetime

from hypothesis.stateful import RuleBasedStateMachine

from bot.game.errors import Refusal
from bot.game.rules import Lexicon
from bot.model.players import Person
from bot.services.clock import Clock
from bot.services.context import Actor, Place
from bot.services.play.boards import Board
from bot.services.runner import Services
from tests.services.game_choice_model import GameChoiceModel

WORDS = {
    4: ("rain", "area", "look", "cool", "mist", "fern", "snow", "hail", "dusk", "glow"),
    5: ("crane", "abide", "speed", "dread", "added", "salty", "cynic", "humor"),
}
KEPT_BY_A_REFUSAL = {"current_games", "game_uses", "players", "members", "channels", "servers"}
"""A refused guess still chooses its game, and that needs its player and their place stored."""
PEOPLE = [
    Person(880_000_001 + number, name, name)
    for number, name in enumerate(("Annika", "Bobbie", "Catrin", "Dmitri", "Esther"))
]


class SmallLexicon(Lexicon):
    def guesses(self, length):
        return frozenset(self.secrets(length))

    def secrets(self, length):
        return WORDS.get(length, ())

    def slurs(self):
        return frozenset()


class Simulation(RuleBasedStateMachine):
    def __init__(self, new_store):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.store = self.stack.enter_context(new_store())
        database = self.runner.run(self.stack.enter_async_context(self.store.open()))
        self._snapshot = ExitStack()
        self.stack.callback(self._snapshot.close)
        self.look_again()
        self.now = datetime(2026, 3, 1, 23, tzinfo=UTC)
        self.services = Services(
            database, lambda _: SmallLexicon(), Clock(lambda: self.now), random.Random(1).choice
        )
        self.events = itertools.count(1)
        self.applied_requests = []  # Requests that took effect, for Discord to deliver again.
        self.game_choice = GameChoiceModel(self.rows)
        self.latest_boards = {}  # For each game, its latest board and the actor who saw it.

    def teardown(self):
        self.runner.run(self.stack.aclose())
        self.runner.close()

    def look_again(self):
        """Call this after each write, since `db` may be a copy of the database."""
        self._snapshot.close()
        self.db = self._snapshot.enter_context(self.store.snapshot())

    def rows(self, sql, *values):
        return self.db.execute(sql, values).fetchall()

    def contents(self):
        tables = self.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name: self.rows(f"SELECT * FROM {name}") for (name,) in tables}

    def secret_of(self, game):
        sql = "SELECT secret FROM games g JOIN puzzles p ON p.id = puzzle_id WHERE g.id = ?"
        return self.rows(sql, game)[0][0]

    def actor(self, person, place):
        place = Place(person.id + 100, dm=True) if place == "their DM" else place
        self.latest_request_id = next(self.events)
        return Actor(person, place, self.latest_request_id)

    async def try_request(self, actor, request, *arguments):
        now = self.now.timestamp()
        expected = self.game_choice.expect(actor, now)
        try:
            result = await self.services.write_as(actor, request, *arguments)
        except Refusal as refusal:
            result = refusal
        self.look_again()
        self.game_choice.observe(actor, request, arguments, result, now, expected)
        if isinstance(result, Refusal):
            return result
        self.applied_requests.append((self.now, actor, request, arguments))
        if isinstance(board := getattr(result, "board", result), Board):
            self.check_board(actor, board)
        return result

    def act(self, person, place, request, *arguments):
        before = self.contents()
        result = self.runner.run(self.try_request(self.actor(person, place), request, *arguments))
        if isinstance(result, Refusal):
            after = self.contents()
            assert {name for name in before if before[name] != after[name]} <= KEPT_BY_A_REFUSAL
        return result

    def is_unsolved_in_an_open_race(self, game):
        sql = """SELECT 1 FROM games g JOIN challenges h USING (puzzle_id)
                 WHERE g.id = ? AND g.status != 'won' AND race AND h.status = 'open'
                     AND closes_at > ?"""
        return bool(self.rows(sql, game, self.now.timestamp()))

    def check_board(self, actor, board):
        hidden = board.open or self.is_unsolved_in_an_open_race(board.id)
        assert board.secret == (None if hidden else self.secret_of(board.id))
        if board.id in self.latest_boards:
            earlier, viewer = self.latest_boards[board.id]
            assert board.rows[: len(earlier.rows)] == earlier.rows
            assert earlier.open or (board.status, board.rows) == (earlier.status, earlier.rows)
            assert board.shared or viewer.id == actor.id
        self.latest_boards[board.id] = board, actor

    def some_game(self, pick, *, is_open=True):
        """Return a board, its viewer and their place. Prefer a game that matches `is_open`."""
        fitting = [each for each in self.latest_boards.values() if each[0].open == is_open]
        choices = fitting or list(self.latest_boards.values())
        board, viewer = choices[pick % len(choices)]
        return board, viewer.person, viewer.place

    def challenges(self):
        sql = "SELECT id, setter_id, opponent_id FROM challenges ORDER BY id DESC LIMIT 3"
        return self.rows(sql)

    def some_challenge(self, pick):
        choices = self.challenges()
        number, *parties = choices[pick % len(choices)]
        return number, *(next((p for p in PEOPLE if p.id == id), None) for id in parties)
