from collections import Counter
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.drawing.renderers import RENDERERS
from bot.game.errors import BadOption
from bot.game.family import FAMILY, make_rules
from wordlists.word_list import ENGLISH_WORDS

pairs = st.tuples(*[st.text("rgby", min_size=5, max_size=5)] * 2)


def placed(secret, guess):
    return sum(hidden == tried for hidden, tried in zip(secret, guess, strict=True))


def shared(secret, guess):
    return (Counter(secret) & Counter(guess)).total()


@pytest.mark.parametrize(
    ("name", "secret", "guess", "feedback"),
    [
        ("colours", "rgbb", "rbyg", "GYYB"),
        ("colours", "rrgg", "ggrr", "YYYY"),
        ("colours", "rgbx", "xxxx", "GBBB"),
        ("bulls", "rain", "area", "YYBB"),
        ("bulls", "look", "cool", "GGYB"),
        ("jotto", "crane", "caner", "YYYYY"),
        ("jotto", "speed", "geese", "YYYBB"),
        ("jotto", "crane", "crane", "GGGGG"),
        ("lingo", "abide", "speed", "BBYBY"),
    ],
)
def test_worked_examples(name, secret, guess, feedback):
    assert make_rules(name).feedback(secret, guess) == feedback


@given(pairs, st.sampled_from(["colours", "bulls"]))
def test_pegs_are_two_counts_in_a_fixed_order(pair, name):
    black, white = placed(*pair), shared(*pair) - placed(*pair)
    assert make_rules(name).feedback(*pair) == ("G" * black + "Y" * white).ljust(5, "B")


@given(pairs)
def test_jotto_tells_only_the_letters_shared(pair):
    expected = "GGGGG" if pair[0] == pair[1] else ("Y" * shared(*pair)).ljust(5, "B")
    assert make_rules("jotto").feedback(*pair) == expected


@given(pairs)
def test_lingo_marks_as_word_code_does(pair):
    assert make_rules("lingo").feedback(*pair) == make_rules("word").feedback(*pair)


def test_every_row_of_pegs_is_a_code_once():
    assert sorted(make_rules("colours").secrets(ENGLISH_WORDS)) == sorted(
        map("".join, product("roygbp", repeat=4))
    )
    distinct = make_rules("colours", length=5, colours=4, duplicates=False, blanks=True)
    assert sorted(distinct.secrets(ENGLISH_WORDS)) == sorted(map("".join, permutations("roygx")))


def test_every_variant_has_a_look():
    assert RENDERERS.keys() == FAMILY.keys()


@pytest.mark.parametrize(
    ("name", "length", "reason"),
    [
        ("colours", 11, r"is played with \d to \d pegs"),
        ("lingo", 2, r"is played with \d.* letters"),
    ],
)
def test_a_length_that_a_game_does_not_have_is_refused(name, length, reason):
    with pytest.raises(BadOption, match=reason):
        make_rules(name, length=length)
