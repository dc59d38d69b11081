"""Players take random actions in random order, and the invariants must hold after each step.

For a longer run, on new seeds: STORIES=1000 pytest tests/services/test_invariants.py
"""

import asyncio
import json
import os
import random
from collections import Counter
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule, run_state_machine_as_test

from bot.game.days import Period
from bot.game.errors import Refusal
from bot.game.rules import Rules
from bot.model.scores import LeaderboardKind
from bot.services import upkeep
from bot.services.accounts import privacy
from bot.services.accounts.export import export_json
from bot.services.challenges import cards, create, direct_messages, respond
from bot.services.channels import typed_guesses
from bot.services.context import Actor, Place
from bot.services.daily import dailies
from bot.services.hints import assistance
from bot.services.play import giving_up, guessing, lookup, start
from bot.services.play.boards import Board
from bot.services.play.game_choice import GameChoice
from bot.services.play.game_options import GameOptions
from bot.services.runner import DuplicateRequest
from bot.services.scores import leaderboards, sharing, stats
from tests.services.simulation import PEOPLE, WORDS, Simulation
from tests.storage.audit import broken_rules

pytestmark = pytest.mark.slow

STORIES = int(os.environ.get("STORIES", 0))

CHANNELS = [Place(11, server_id=1), Place(12, server_id=1), Place(21, server_id=2)]
USER_INSTALL_PLACE = Place(31, reachable=False)

BUTTONS = [lookup.use_game, lookup.pick_game, lookup.open_board, guessing.guess]

people = st.sampled_from(PEOPLE)
places = st.sampled_from([*CHANNELS, "their DM", USER_INSTALL_PLACE])
words = st.sampled_from([*WORDS[4], *WORDS[5], "aeio", "thanks, that was fun"])
picks = st.integers(0, 50)


class Players(Simulation):
    @initialize(place=st.sampled_from(CHANNELS))
    def open_one_of_each(self, place):
        first, second, third, *_ = PEOPLE
        self.start_a_game(first, place, hard=False)
        self.begin_a_daily(second, place, None)
        self.set_a_challenge(first, place, None, "snow")
        self.accept(0, [third], place)

    @rule(person=people, place=places, hard=st.booleans())
    def start_a_game(self, person, place, hard):
        self.act(person, place, start.start_game, Rules(limit=6, hard=hard))

    @rule(person=people, place=places)
    def start_a_practice_game(self, person, place):
        self.act(person, place, start.start_practice, Rules(limit=6))

    @rule(person=people, place=places, number=st.sampled_from([None, None, 1, 60, 999]))
    def begin_a_daily(self, person, place, number):
        self.act(person, place, dailies.begin, number)

    @rule(person=people, place=places, opponent=st.none() | people, word=st.none() | words)
    def set_a_challenge(self, person, place, opponent, word):
        self.act(
            person, place, create.start_prompt, Rules(limit=6), opponent, f"From {person.name}"
        )
        if word:
            self.act(person, "their DM", direct_messages.handle_text, word)

    @rule(person=people, place=places)
    def start_a_race(self, person, place):
        self.act(person, place, create.start_race, GameOptions(length=4, limit=6))

    @precondition(Simulation.challenges)
    @rule(pick=picks, others=st.lists(people, min_size=1, max_size=3), place=places)
    def accept(self, pick, others, place):
        number, _, opponent = self.some_challenge(pick)
        for person in filter(None, [*others, opponent]):
            self.act(person, place, respond.accept, number)

    @precondition(Simulation.challenges)
    @rule(pick=picks, anyone=people, place=places, as_them=st.booleans())
    def end_a_challenge(self, pick, anyone, place, as_them):
        number, setter, opponent = self.some_challenge(pick)
        if as_them:
            self.act(opponent or anyone, place, respond.decline, number)
        for request in (create.withdraw, respond.close_race):
            self.act(setter or anyone, place, request, number)

    def type_a_word(self, person, place, word):
        """A word is played only in the game that the rule names."""
        request = direct_messages.handle_text if place == "their DM" else guessing.guess_here
        self.send_word(person, place, request, word, lambda expected: expected.game_id)

    @rule(person=people, place=st.sampled_from(CHANNELS), word=words)
    def type_in_the_server(self, person, place, word):
        """It goes to the shared game, unless it is under the player's own board."""
        self.send_word(
            person, place, typed_guesses.guess, word, lambda expected: expected.typed_game_id
        )

    def send_word(self, person, place, request, word, allowed):
        named = allowed(self.game_choice.expect(self.actor(person, place), self.now.timestamp()))
        before = set(self.rows("SELECT game_id, turn FROM guesses"))
        result = self.act(person, place, request, word)
        played = set(self.rows("SELECT game_id, turn FROM guesses")) - before
        assert {game for game, _ in played} <= {named}
        if isinstance(result, GameChoice):
            # The only other questions are about a game or a prompt that has ended.
            assert not named or result.ended or result.prompt_ended
            if result.boards and self.latest_request_id % 3 == 0:
                picked = result.boards[len(before) % len(result.boards)]
                self.act(person, place, guessing.guess_held, picked.id, self.latest_request_id)

    @rule(person=people, place=places, pick=picks, button=st.sampled_from(BUTTONS))
    def press_a_button(self, person, place, pick, button):
        """The form sends a typo, which is refused."""
        actor = self.actor(person, place)
        if game_ids := list(self.game_choice.expect(actor, self.now.timestamp()).open_games):
            typo = ["aeio"] if button is guessing.guess else []
            self.act(person, place, button, game_ids[pick % len(game_ids)], *typo)

    @rule(person=people, seed=st.integers(0, 2**32))
    def move_between_games(self, person, seed):
        """One player mixes games, places and waits, and types a word after each step."""
        chance, channel = random.Random(seed), CHANNELS[0]
        steps = [
            lambda: self.start_a_game(chance.choice(PEOPLE), channel, hard=False),
            lambda: self.start_a_game(person, chance.choice([channel, "their DM"]), hard=False),
            lambda: self.begin_a_daily(person, channel, chance.choice([None, 1, 2, 3])),
            lambda: self.set_a_challenge(person, channel, None, None),
            lambda: (self.start_a_race(PEOPLE[0], channel), self.accept(0, [person], channel)),
            lambda: self.give_up_or_take_help(chance.randrange(50), giving_up.give_up),
            lambda: self.press_a_button(
                person, channel, chance.randrange(50), chance.choice(BUTTONS)
            ),
            lambda: self.type_in_the_server(person, channel, chance.choice([*WORDS[4], "aeio"])),
            lambda: self.let_time_pass(chance.choice([0.25, 9, 11, 11]), False),
            lambda: self.let_time_pass(
                chance.choice([0.25, 1, 9, 11, 25 * 60]), chance.random() < 0.5
            ),
        ]
        for _ in range(10):
            chance.choice(steps)()
            place = chance.choice([channel, channel, CHANNELS[1], "their DM"])
            self.type_a_word(person, place, chance.choice([*WORDS[4], *WORDS[5], "aeio"]))

    @rule(pick=picks, helper=st.none() | people, turns=st.integers(1, 8), first=picks)
    def guess_on(self, pick, helper, turns, first):
        board, person, place = self.some_game(pick)
        pool = WORDS[board.rules.length]
        for turn in range(turns):
            who = helper if helper and turn % 2 else person
            self.act(who, place, guessing.guess, board.id, pool[(first + turn) % len(pool)])

    @rule(pick=picks, rivals=st.lists(people, max_size=3))
    def send_the_secret_at_once(self, pick, rivals):
        board, person, place = self.some_game(pick)
        secret = self.secret_of(board.id)

        async def guess_concurrently():
            actors = [self.actor(each, place) for each in (*rivals, person)]
            return await asyncio.gather(
                *(self.try_request(actor, guessing.guess, board.id, secret) for actor in actors)
            )

        winners = [
            each for each in self.runner.run(guess_concurrently()) if isinstance(each, Board)
        ]
        assert len(winners) <= 1 and all(each.rows[-1].wins for each in winners)

    @rule(person=people, place=st.sampled_from(CHANNELS), games=st.sampled_from([1, 11]))
    def win_game_after_game(self, person, place, games):
        for _ in range(games):
            game = self.act(person, place, start.start_game, Rules(limit=6)).board.id
            assert not self.act(person, place, guessing.guess, game, self.secret_of(game)).open

    @rule(pick=picks, request=st.sampled_from([giving_up.give_up, assistance.mark_assisted]))
    def give_up_or_take_help(self, pick, request):
        board, person, place = self.some_game(pick)
        self.act(person, place, request, board.id)

    @rule(pick=picks, place=places)
    def share(self, pick, place):
        board, person, _ = self.some_game(pick, is_open=False)
        self.act(person, place, sharing.share, board.id)
        assert isinstance(self.act(person, place, sharing.share, board.id), Refusal)

    @rule(
        minutes=st.sampled_from([0.25, 1, 9, 16, 61, 24 * 60, 8 * 24 * 60]),
        upkeep_runs=st.booleans(),
    )
    def let_time_pass(self, minutes, upkeep_runs):
        self.now += timedelta(minutes=minutes)
        self.applied_requests = [
            each for each in self.applied_requests if self.now - each[0] < timedelta(hours=1)
        ]
        if upkeep_runs:
            self.run_upkeep()
            overdue = "SELECT id FROM games WHERE status = 'open' AND expires_at <= ?"
            assert self.rows(overdue, self.now.timestamp()) == []

    @precondition(lambda self: self.applied_requests)
    @rule(pick=picks)
    def deliver_an_event_again(self, pick):
        _, actor, request, arguments = self.applied_requests[-1 - pick % len(self.applied_requests)]
        before = self.contents()
        with pytest.raises(DuplicateRequest):
            self.runner.run(self.services.write_as(actor, request, *arguments))
        assert self.contents() == before

    @rule(person=people)
    def export_data(self, person):
        data = json.loads(self.runner.run(export_json(self.services, Actor(person, Place(0), 0))))
        assert all(game["secret"] is None for game in data["games"] if game["status"] == "open")
        assert all(each["secret"] is None for each in data["challenges"] if each["kind"] == "race")

    @rule(pick=picks)
    def delete_data(self, pick):
        def records_of_others():
            tables = "results", "credits", "guesses"
            return [self.rows(f"SELECT * FROM {t} WHERE player_id != ?", person.id) for t in tables]

        board, person, place = self.some_game(pick, is_open=pick % 2)
        self.run_upkeep()
        tried_today = (
            board.daily and board.open and self.act(person, place, lookup.open_board, board.id).open
        )
        before = records_of_others()
        self.act(person, place, privacy.delete, person.id)

        assert records_of_others() == before
        everything = repr(self.contents()).lower()
        assert str(person.id) not in everything and person.name.lower() not in everything
        self.latest_boards = {
            game: (shown, viewer)
            for game, (shown, viewer) in self.latest_boards.items()
            if shown.shared or viewer.id != person.id
        }
        if tried_today:
            assert isinstance(self.act(person, place, dailies.begin, board.daily), Refusal)

    @rule(person=people, place=st.sampled_from(CHANNELS), kind=st.sampled_from(LeaderboardKind))
    def read_the_scores(self, person, place, kind):
        table = self.act(person, place, leaderboards.leaderboard, kind, Period.ALL, 0)
        points = [each.total.points for each in table.ranks]
        assert points == sorted(points, reverse=True)
        own = self.act(person, place, stats.player_stats, person.id).standard
        assert own.won <= own.played
        assert not table.own or table.own.total.points <= own.points

    def run_upkeep(self):
        while self.runner.run(self.services.write(upkeep.expire_batch)):
            pass
        self.runner.run(self.services.write(upkeep.sweep))
        self.look_again()

    @invariant()
    def the_database_is_sound(self):
        assert broken_rules(self.db) == {}

    @invariant()
    def every_guess_that_was_shown_is_stored(self):
        for board, _ in self.latest_boards.values():
            sql = "SELECT code, marks FROM guesses WHERE game_id = ? ORDER BY turn"
            assert tuple(self.rows(sql, board.id)) == board.rows

    @invariant()
    def no_card_gives_its_secret_away(self):
        for number, status in self.rows(
            "SELECT id, status FROM challenges WHERE puzzle_id ORDER BY id DESC LIMIT 3"
        ):
            card = self.runner.run(self.services.read(cards.card, number))
            assert card.challenge.secret is None
            assert bool(card.answers) == bool(card.challenge.race and status == "closed")

    @invariant()
    def farming_is_capped(self):
        counted = self.rows(
            """SELECT server_id, board, c.player_id, date(at, 'unixepoch'),
                   iif(race, NULL, setter_id)
               FROM credits c JOIN games g ON g.id = game_id LEFT JOIN challenges USING (puzzle_id)
               WHERE board IN ('games', 'challenges')"""
        )
        assert all(games <= 10 for games in Counter(row[:4] for row in counted).values())
        assert all(games == 1 for games in Counter(row for row in counted if row[4]).values())


@pytest.mark.slow
def test_random_stories_keep_every_rule(new_store):
    run_state_machine_as_test(
        lambda: Players(new_store),
        settings=settings(
            max_examples=STORIES or 10,
            stateful_step_count=100 if STORIES else 40,
            derandomize=not STORIES,
            suppress_health_check=[HealthCheck.too_slow],
        ),
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_word_is_played_only_in_the_game_that_the_rule_names(seed, new_store):
    """Random stories rarely stay with one player for long, so these stories do nothing else."""
    players = Players(new_store)
    try:
        players.open_one_of_each(CHANNELS[0])
        for part in range(8):
            players.move_between_games(PEOPLE[1], 100 * seed + part)
    finally:
        players.teardown()
