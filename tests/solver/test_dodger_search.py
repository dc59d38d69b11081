"""Check the solver's plans against the dodger's real replies."""

from random import Random

import pytest

import wordlists
from bot.game.dodger import Dodger
from bot.game.play import Play
from bot.solver import Position, advise, review
from bot.solver.drawn_games import play_out
from bot.terminal.word_files import FileLexicon
from wordlists.word_list import ENGLISH_WORDS


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_the_promised_win_is_legal_and_comes_true(seed: int, hard: bool) -> None:
    words = tuple(Random(seed).sample(wordlists.secrets(5), 300))
    rules, lexicon = Dodger(hard=hard), FileLexicon(5, words, frozenset(words))
    play = Play(rules, " ".join(words))
    for guess in play_out(rules, play.secret, lexicon):
        play = play.guess(guess, lexicon)
    assert play.won
    assert len(play.rows) == advise(Position(rules), lexicon).suggestions[0].expected
    verdicts = review(Position(rules, play.rows), play.answers[0], lexicon)
    assert {(each.skill, each.luck) for each in verdicts} == {(99, 50)}


def test_words_that_differ_in_one_letter_are_tried_in_turn() -> None:
    words = ("bight", "fight", "light", "might", "night")
    assert len(play_out(Dodger(), " ".join(words), FileLexicon(5, words, frozenset(words)))) == 5


def test_a_poor_guess_is_rated_low_and_counted_as_the_board_counts_it() -> None:
    rules = Dodger()
    play = Play(rules, " ".join(wordlists.secrets(5))).guess("mamma", ENGLISH_WORDS)
    (verdict,) = review(Position(rules, play.rows), play.answers[0], ENGLISH_WORDS)
    assert verdict.after == rules.count_fitting(play.secret, play.rows)
    assert verdict.skill < 60
