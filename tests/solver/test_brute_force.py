"""On small random word lists, the solver agrees with a search that tries every possible game."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from bot.game.bulls import Bulls
from bot.game.errors import BreaksHardMode
from bot.game.family import make_rules
from bot.game.hard import Demands
from bot.game.jotto import Jotto
from bot.game.marks import Row
from bot.game.rules import Rules
from bot.solver import Position, advise, review
from bot.solver.candidates import FilteredPosition
from bot.solver.codes import CodeArray
from bot.solver.contradictions import Contradiction, why_nothing_fits
from bot.solver.feedback import encoder_for
from bot.solver.search_space import SearchSpace
from bot.solver.self_play import play_all
from bot.solver.vocabulary import vocabulary_for
from bot.terminal.word_files import FileLexicon
from wordlists.word_list import ENGLISH_WORDS

Cost = tuple[int, int]
"""The number of games lost, and the total number of guesses."""


class BruteForce:
    def __init__(self, rules: Rules, guesses: frozenset[str]) -> None:
        self.rules, self.guesses = rules, guesses
        self.feedback = cache(rules.feedback)
        self.best = cache(self._best)

    def _best(self, secrets: tuple[str, ...], left: int, rows: frozenset[Row]) -> Cost:
        if len(secrets) == 1:
            return 0, 1
        return min(
            self.cost(guess, secrets, left, rows)
            for guess in (self.guesses if left > 1 else secrets)
            if len({self.feedback(secret, guess) for secret in secrets}) > 1 and legal(guess, rows)
        )

    def cost(self, guess: str, secrets: tuple[str, ...], left: int, rows: frozenset[Row]) -> Cost:
        groups = defaultdict(list)
        for secret in secrets:
            if secret != guess:
                groups[Row(guess, self.feedback(secret, guess))].append(secret)
        lost, total = sum(map(len, groups.values())) * (left == 1), len(secrets)
        for row, group in groups.items():
            after = self.best(tuple(group), left - 1, rows | {row} if self.rules.hard else rows)
            lost, total = lost + after[0], total + after[1]
        return lost, total


def legal(guess: str, rows: frozenset[Row]) -> bool:
    try:
        Demands.of(rows).check(guess)
    except BreaksHardMode:
        return False
    return True


def random_game(seed: int) -> tuple[Rules, FileLexicon]:
    """Make a game with very similar words, so that the limit and hard mode affect the result."""
    random = Random(seed)
    rules = random.choice([Rules(), Rules(hard=True), Rules(hard=True), Bulls(), Jotto()])
    rules = replace(rules, length=3, limit=random.choice([1, 2, 3, 3, 4, 10]))
    rhymes = ["".join(word) for word in product("abcdefghij", "ab", "ac")]
    secrets = tuple(sorted(random.sample(rhymes, random.randint(3, 13))))
    others = ["".join(random.choices("abcdefghij", k=3)) for _ in range(5)]
    return rules, FileLexicon(3, secrets, frozenset([*secrets, *others]))


@pytest.mark.parametrize("seed", range(60))
def test_the_solver_minimises_losses_and_then_guesses(seed: int) -> None:
    rules, words = random_game(seed)
    brute = BruteForce(rules, words.accepted)
    lost, total = brute.best(words.listed, rules.limit, frozenset())

    games = list(play_all(rules, words))
    assert sorted(game[-1] for game in games) == list(words.listed)
    assert (sum(len(game) > rules.limit for game in games), sum(map(len, games))) == (lost, total)
    pick = advise(Position(rules), words).suggestions[0]
    assert (pick.expected, pick.risk) == (total / len(games), lost / len(games))

    secret = words.listed[0]
    for guess in words.listed:
        board = Position(rules, (Row(guess, rules.feedback(secret, guess)),))
        optimal = brute.cost(guess, words.listed, rules.limit, frozenset()) == (lost, total)
        assert (review(board, secret, words)[0].skill == 99) == (optimal or rules.limit == 1)


@pytest.mark.parametrize("rules", [Rules(3), Rules(5), Rules(6), Bulls(6), Jotto()], ids=repr)
def test_vectorised_feedback_matches_the_rules(rules: Rules) -> None:
    random = Random(0)
    words = ["".join(random.choices("abcd", k=rules.length)) for _ in range(40)]
    codes, feedback = CodeArray.of(words, rules.length), encoder_for(rules)
    shown = [
        [feedback.marks_of(answer) for answer in row.tolist()]
        for row in feedback.table(codes, codes)
    ]
    assert shown == [[rules.feedback(secret, guess) for guess in words] for secret in words]


@pytest.mark.parametrize("rules", [Rules(3), Bulls(3), Jotto(3)], ids=repr)
def test_rows_contradict_exactly_when_no_string_fits(rules: Rules) -> None:
    random = Random(0)
    strings = ["".join(letters) for letters in product("abcz", repeat=3)]
    for _ in range(60):
        guesses = ["".join(random.choices("abc", k=3)) for _ in range(2)]
        rows = tuple(Row(each, rules.feedback(random.choice(strings), each)) for each in guesses)
        fits = any(all(rules.feedback(s, row.guess) == row.marks for row in rows) for s in strings)
        assert isinstance(why_nothing_fits(Position(rules, rows)), Contradiction) != fits


def test_the_colour_codes_take_the_proven_fewest_guesses() -> None:
    games = list(play_all(make_rules("colours"), ENGLISH_WORDS))
    assert (len(games), sum(map(len, games))) == (1296, 5625)


def test_dropping_duplicate_guesses_keeps_the_first_guess_of_every_partition() -> None:
    position = Position(Rules(), (Row("sale", "BBBB"),))
    space = SearchSpace.of(
        FilteredPosition.of(position, vocabulary_for(position.rules, ENGLISH_WORDS))
    )
    thinned = space.without_duplicates()

    def first_guesses(space: SearchSpace) -> dict[bytes, tuple[str, tuple[bool, bool]]]:
        columns = space.feedback.table(space.candidates, space.guesses).T
        return {
            columns[guess].tobytes(): (space.guesses[guess], space.tie_break(guess))
            for guess in reversed(range(len(columns)))
        }

    assert len(thinned.guesses) < len(space.guesses)
    assert first_guesses(thinned) == first_guesses(space)
    assert list(thinned.guesses.subset(thinned.candidate_columns)) == list(space.candidates)
