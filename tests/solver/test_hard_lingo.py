"""In hard Lingo, the solver plays only words that start with the given letter."""

import pytest

from bot.game.family import make_rules
from bot.game.marks import Row
from bot.game.play import Play
from bot.solver import Position, advise, review
from bot.solver.self_play import play_all
from tests.lexicons import EditedEnglish
from wordlists.word_list import ENGLISH_WORDS

RULES = make_rules("lingo", hard=True)


@pytest.mark.parametrize("secret", ["jolly", "queen", "vivid", "zebra"])
def test_every_suggestion_is_accepted(secret):
    play = Play(RULES, secret)
    while not play.over:
        advice = advise(Position(RULES, play.rows, secret[0]), ENGLISH_WORDS)
        play, *_ = [play.guess(each.word, ENGLISH_WORDS) for each in advice.suggestions]
    assert play.won


def test_an_opener_is_played_only_where_it_is_allowed():
    few = EditedEnglish(secrets=("cabin", "zebra"))
    assert list(play_all(RULES, few, opener="crane")) == [("crane", "cabin"), ("zebra",)]


def test_a_stored_game_with_a_guess_that_lacks_the_letter_can_be_reviewed():
    rows = tuple(Row(word, RULES.feedback("queen", word)) for word in ("slate", "queen"))
    verdicts = review(Position(RULES, rows, "q"), "queen", ENGLISH_WORDS)
    assert [verdict.pick[0] for verdict in verdicts] == ["q", "q"]
