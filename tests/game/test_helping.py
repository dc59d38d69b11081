"""What each row of a shared game scores for helping."""

import random

import pytest

import wordlists
from bot.game.bulls import Bulls
from bot.game.helping import helping_points
from bot.game.jotto import Jotto
from bot.game.lingo import Lingo
from bot.game.play import Play
from bot.game.rules import Rules
from wordlists.word_list import ENGLISH_WORDS


def score(rules, secret, *words):
    play = Play(rules, secret)
    for word in words:
        play = play.guess(word, ENGLISH_WORDS)
    return helping_points(play)


@pytest.mark.parametrize(
    ("secret", "words", "expected"),
    [
        ("rain", ["look"], [0]),
        ("rain", ["area", "raid", "rail"], [2, 4, 0]),
        ("rain", ["raid", "look", "area"], [6, 0, 0]),
        ("rain", ["area", "snow", "fern"], [2, 1, 1]),
        ("look", ["oath", "oboe", "cool"], [1, 2, 2]),
    ],
)
def test_only_the_first_to_reveal_or_place_a_letter_scores(secret, words, expected):
    assert score(Rules(), secret, *words) == expected


def test_a_given_letter_scores_nothing():
    assert score(Lingo(), "crane", "cloth", "crowd") == [0, 2]


@pytest.mark.parametrize("rules", [Bulls(length=5), Jotto()])
def test_a_count_scores_nothing(rules):
    assert score(rules, "crane", "crate") == [0]


def test_every_won_game_holds_two_points_for_each_letter():
    chance = random.Random(1)
    for _ in range(200):
        words = chance.sample(wordlists.secrets(5), 8)
        assert sum(score(Rules(length=5), words[-1], *words)) == 10
