"""Servers with different blocked words share one vocabulary, and each keeps its opening."""

import pytest

from bot.game.rules import Rules
from bot.game.word_filter import WordFilter
from bot.solver import Position, advice, advise
from bot.solver.vocabulary import _vocabulary_of, vocabulary_for
from wordlists.word_list import ENGLISH_WORDS

RULES = Rules(length=3)


def blocking(*words):
    return Position(RULES, word_filter=WordFilter(blocked=frozenset(words)))


def test_eight_servers_do_not_evict_each_others_openings(monkeypatch):
    positions = [Position(RULES), *map(blocking, ENGLISH_WORDS.secrets(3)[:8])]
    first = [advise(each, ENGLISH_WORDS) for each in positions]
    monkeypatch.setattr(advice, "_solve", lambda *_: pytest.fail("An opening was solved again."))
    assert [advise(each, ENGLISH_WORDS) for each in positions] == first
    assert advise(blocking("elephant"), ENGLISH_WORDS) == first[0]


def test_a_cached_opening_is_not_advised_where_it_is_blocked():
    best = advise(Position(RULES), ENGLISH_WORDS).suggestions[0].word
    assert best not in [each.word for each in advise(blocking(best), ENGLISH_WORDS).suggestions]


@pytest.mark.parametrize("family_friendly", [False, True])
def test_leaving_words_out_gives_the_same_vocabulary_as_a_new_build(family_friendly):
    blocked = frozenset({"crane", "cats", "walls", "xylyl", "vodka", "zzzzz", "naïve"})
    rules = Rules(length=5)
    lexicon = WordFilter(family_friendly, blocked).applied_to(ENGLISH_WORDS)
    derived = vocabulary_for(rules, lexicon)
    built = _vocabulary_of(rules, lexicon, rules.secrets(lexicon), rules.guesses(lexicon))
    assert list(derived.codes) == list(built.codes) and (derived.counts == built.counts).all()
    assert derived.secret_count == built.secret_count
    assert derived.everyday_count == built.everyday_count
