"""The solver never advises a slur, and avoids innocent words that double as slurs."""

import pytest

from bot.game.marks import Row
from bot.game.rules import Lexicon, Rules
from bot.solver import Position, Strategy, advise
from bot.solver.self_play import solver_guesses
from bot.terminal.word_files import FileLexicon
from wordlists.languages import language
from wordlists.word_list import ENGLISH_WORDS, shipped_words


class PlainLexicon(Lexicon):
    def guesses(self, length):
        return frozenset({*self.secrets(length), "bchm"})

    def secrets(self, length):
        return ("bats", "cats", "hats", "mats")

    def slurs(self):
        return frozenset()


class CarefulLexicon(PlainLexicon):
    def sensitive(self):
        return frozenset({"bchm"})


def advised(position, lexicon, strategy=Strategy.BEST):
    return [each.word for each in advise(position, lexicon, strategy).suggestions]


def test_a_sensitive_word_is_not_advised_however_well_it_splits():
    assert advised(Position(Rules()), PlainLexicon())[0] == "bchm"
    assert "bchm" not in advised(Position(Rules()), CarefulLexicon())


@pytest.mark.parametrize("strategy", Strategy)
def test_a_sensitive_word_that_fits_is_counted_but_not_advised(strategy):
    position = Position(Rules(length=5), any_word=True).after(Row("chino", "GGGGB"))
    assert "chink" in advise(position, ENGLISH_WORDS, strategy).fit.likeliest
    words = advised(position, ENGLISH_WORDS, strategy)
    assert words
    assert "chink" not in words


def test_the_solver_still_finishes_a_challenge_whose_secret_is_sensitive():
    position = Position(Rules(length=5), any_word=True)
    assert len(list(solver_guesses(position, "spade", ENGLISH_WORDS))) <= 10


def test_a_sensitive_word_is_named_when_no_other_word_fits():
    rows = (Row("spare", "GGGBG"), Row("could", "BBBBY"))
    assert advised(Position(Rules(length=5), rows), ENGLISH_WORDS) == ["spade"]


def test_a_users_own_lists_are_solved_with_their_sensitive_words():
    secrets = ("cages", "cames", "capes", "caves")
    own = FileLexicon(5, secrets, frozenset({*secrets, "gimpy"}))
    assert advised(Position(Rules(length=5)), own)[0] == "gimpy"


class ObsceneLexicon(PlainLexicon):
    def profanity(self):
        return frozenset({"bchm"})


def test_an_obscene_word_is_not_advised_however_well_it_splits():
    assert "bchm" not in advised(Position(Rules()), ObsceneLexicon())


@pytest.mark.parametrize("any_word", [False, True])
def test_an_obscene_word_that_fits_is_counted_but_not_listed(any_word):
    position = Position(Rules(), (Row("bozo", "GBBB"),), any_word=any_word)
    fit = advise(position, ObsceneLexicon()).fit
    assert (fit.count + fit.others_count, fit.likeliest + fit.others) == (2, ("bats",))


def test_an_obscene_word_is_named_when_no_other_word_fits():
    position = Position(Rules(), (Row("bats", "GBBB"),))
    assert advise(position, ObsceneLexicon()).fit.likeliest == ("bchm",)


def test_an_inflected_russian_obscenity_is_not_listed():
    russian = language("ru")
    position = Position(Rules(length=5, language=russian), (Row("весна", "BYBBG"),))
    fit = advise(position, shipped_words(russian), Strategy.FREQUENCY).fit
    assert fit.others
    assert "заеба" not in fit.likeliest + fit.others


def test_an_inflection_that_is_listed_as_rude_is_not_listed_either():
    position = Position(Rules(length=5), (Row("ducks", "BGGGG"),))
    fit = advise(position, ENGLISH_WORDS, Strategy.FREQUENCY).fit
    assert "bucks" in fit.likeliest + fit.others
    assert "fucks" not in fit.likeliest + fit.others
