"""The shipped lists refuse what is rude, and leave everyday words alone."""

import pytest

import wordlists
from bot.game.family import FAMILY
from bot.game.play import Play
from bot.game.riddle import BadClue, read_clue
from bot.game.rules import Rules
from bot.game.word_filter import NO_FILTER, WordFilter, rude_words
from wordlists.word_list import ENGLISH_WORDS

SECRETS = {word for length in Rules.lengths for word in wordlists.secrets(length)}
FAMILY_FRIENDLY = WordFilter(family_friendly=True)


@pytest.mark.parametrize("clue", ["FUCK off", "sh1t", "f u c k", "you biiitch", "two wankers"])
def test_profanity_is_refused_in_every_clue(clue):
    with pytest.raises(BadClue):
        read_clue(clue, ENGLISH_WORDS)


@pytest.mark.parametrize(
    "clue", ["Moby Dick", "A blue tit", "The cock crows", "Summa cum laude", "A wild ass"]
)
def test_words_that_are_only_sometimes_rude_pass(clue):
    assert read_clue(clue, ENGLISH_WORDS) == clue


def test_innocent_clues_pass_even_when_family_friendly():
    clues = [
        "Scunthorpe",
        "An assassin",
        "Shiitake cocktail",
        "Who're they?",
        *ENGLISH_WORDS.mature(),
    ]
    for clue in [*clues, *(word for word in SECRETS if word.endswith(("s", "z")))]:
        assert read_clue(clue, ENGLISH_WORDS, FAMILY_FRIENDLY) == clue


def test_mature_words_are_secrets_and_rude_words_are_not():
    assert ENGLISH_WORDS.mature() <= SECRETS and SECRETS.isdisjoint(rude_words(ENGLISH_WORDS))


def test_the_secret_wins_even_if_a_later_list_calls_it_rude():
    assert Play(Rules(), "crap", word_filter=FAMILY_FRIENDLY).guess("crap", ENGLISH_WORDS).won


def test_pegs_are_not_filtered():
    assert FAMILY_FRIENDLY.for_rules(FAMILY["colours"]()) == NO_FILTER
