"""The solver is exact for words of up to 11 letters, and copes with lengths that have no list."""

from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

import wordlists
from bot.game.hard import Demands
from bot.game.marks import Row, mark
from bot.game.rules import ALL_LENGTHS, Rules
from bot.solver import Position, advise, fitting, review
from bot.solver.codes import CodeArray
from bot.solver.contradictions import Contradiction, NothingFits, why_nothing_fits
from bot.solver.feedback import encoder_for
from bot.solver.partitions import measure_partitions, weigh_groups
from bot.solver.self_play import play_all, solver_guesses
from bot.terminal.word_files import FileLexicon
from wordlists.word_list import ENGLISH_WORDS


def random_words(letters: str, length: int, count: int) -> list[str]:
    random = Random(length)
    return sorted({"".join(random.choices(letters, k=length)) for _ in range(count)})


def played(secret: str, *guesses: str) -> tuple[Row, ...]:
    return tuple(Row(guess, mark(secret, guess)) for guess in guesses)


@pytest.mark.parametrize("letters", ["ab", "abcd", "abcdefghijkl"])
@pytest.mark.parametrize("length", ALL_LENGTHS)
def test_vectorised_marks_match_the_rules(length: int, letters: str) -> None:
    words = [*random_words(letters, length, 25), "a" * length]
    codes, feedback = CodeArray.of(words, length), encoder_for(Rules(length))
    for guess, column in zip(words, feedback.table(codes, codes).T.tolist(), strict=True):
        assert list(map(feedback.marks_of, column)) == [mark(secret, guess) for secret in words]
        assert feedback.answers(codes, guess).tolist() == column


@pytest.mark.parametrize("answers", [3**5, 3**7, 3**11])
@pytest.mark.parametrize("rows", [1, 2, 40, 700])
def test_groups_are_measured_exactly(rows: int, answers: int) -> None:
    random = np.random.default_rng(rows)
    table = answers - random.integers(1, random.integers(2, 200, 90), (rows, 90))
    sizes = [Counter(column).values() for column in table.T.tolist()]
    groups = [len(each) for each in sizes]
    pairs = [sum(size * (size - 1) // 2 for size in each) for each in sizes]
    measured = measure_partitions(table, answers)
    assert (measured.groups.tolist(), measured.pairs.tolist()) == (groups, pairs)
    size = np.arange(rows + 1)
    weighed = weigh_groups(table, answers, size * (size - 1) // 2)
    assert [each.tolist() for each in weighed] == [groups, pairs]


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("length", [7, 9, 11])
def test_the_solver_finds_every_secret(length: int, hard: bool) -> None:
    words = random_words("ab", length, 80)
    games = list(play_all(Rules(length, 6, hard), FileLexicon(length, (*words,), frozenset(words))))
    assert sorted(game[-1] for game in games) == words
    for game in games if hard else ():
        for turn, guess in enumerate(game):
            Demands.of(played(game[-1], *game[:turn])).check(guess)


@pytest.mark.parametrize("any_word", [False, True])
def test_a_game_of_eleven_letters_gets_hints_and_a_review(any_word: bool) -> None:
    secret, opener = Random(0).sample(wordlists.secrets(11), 2)
    rules, rows = Rules(11, hard=True), played(secret, opener, secret)
    pool = wordlists.guesses(11) if any_word else wordlists.secrets(11)
    left = [word for word in pool if mark(word, opener) == rows[0].marks]
    advice = advise(Position(rules, rows[:1], any_word=any_word), ENGLISH_WORDS)
    assert advice.fit.count == len(left)
    Demands.of(rows[:1]).check(advice.suggestions[0].word)
    verdicts = review(Position(rules, rows, any_word=any_word), secret, ENGLISH_WORDS)
    assert [(each.before, each.after) for each in verdicts] == [
        (len(pool), len(left)),
        (len(left), 1),
    ]


@pytest.mark.parametrize("any_word", [False, True])
@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("length", [3, 7, 11])
def test_with_no_list_the_secret_is_the_only_word(length: int, hard: bool, any_word: bool) -> None:
    empty = FileLexicon(length, (), frozenset())
    secret, miss = "abracadabra"[:length], "zabaglionez"[:length]
    position = Position(Rules(length, hard=hard), played(secret, miss, secret), any_word=any_word)
    verdicts = review(position, secret, empty)
    assert [(each.before, each.after, each.pick) for each in verdicts] == [(1, 1, secret)] * 2
    assert [each.skill for each in verdicts] == [0, 99]
    assert list(solver_guesses(position, secret, empty)) == [secret]
    for each in (position, position.start(secret)):
        with pytest.raises(NothingFits, match="No accepted word"):
            fitting(each, empty)


@pytest.mark.parametrize("given", ["", "a"])
def test_long_rows_contradict_exactly_when_no_string_fits(given: str) -> None:
    random = Random(0)
    strings = [given + "".join(rest) for rest in product("abz", repeat=7 - len(given))]
    for _ in range(40):
        secret = random.choice(strings)
        first, second = played(secret, *("".join(random.choices("ab", k=7)) for _ in range(2)))
        place = random.randrange(7)
        marks = second.marks[:place] + random.choice("GYB") + second.marks[place + 1 :]
        rows = (first, Row(second.guess, marks))
        fits = any(all(mark(each, row.guess) == row.marks for row in rows) for each in strings)
        error = why_nothing_fits(Position(Rules(7), rows, given))
        assert isinstance(error, Contradiction) != fits


def test_only_the_rows_at_fault_are_named_at_eleven_letters() -> None:
    rows = played("abracadabra", *random_words("efghijklmnopq", 11, 18), "information")
    error = why_nothing_fits(Position(Rules(11), (*rows, *played("mississippi", "aaaaaaaaaaa"))))
    assert isinstance(error, Contradiction)
    assert error.rows == (19, 20)
