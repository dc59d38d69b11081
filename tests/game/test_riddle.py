"""A challenge's clue may not hold a slur or the secret, and innocent clues are accepted."""

from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordlists
from bot.game.riddle import MAX_CLUE, BadClue, gives_away, read_clue
from wordlists.word_list import ENGLISH_WORDS

secrets = st.text(ascii_lowercase, min_size=3, max_size=6)
any_text = st.text() | st.text("acts -._!|14@/:\u0301\u200b\ufdfa", max_size=120)


@pytest.mark.parametrize(
    ("secret", "clue"),
    [
        ("cat", "Where you go on a vacation"),
        ("cat", "They cater for a category"),
        ("rain", "A train or a brain"),
        ("car", "A card for someone who cares"),
        ("hop", "What I hoped for"),
        ("goat", "Where you go at night"),
        ("corn", "Sold on the corner"),
        ("thing", "The object"),
    ],
)
def test_a_clue_may_have_the_secrets_letters_inside_other_words(secret, clue):
    assert not gives_away(clue, secret)


@pytest.mark.parametrize(
    ("secret", "clues"),
    [
        ("cat", ["A CAT!", "cats", "the cat's toy", "||cat||", "cat-like", "cát", "ca\u200bt"]),
        ("cat", ["c a t", "It is a C-A-T", "c.a.t.s", "ca-t", "c_a_t"]),
        ("cats", ["One cat"]),
        ("hop", ["hopped", "hopping"]),
        ("bake", ["baked", "baking", "bakes"]),
        ("try", ["tries", "tried", "trying"]),
        ("box", ["boxes", "boxed"]),
        ("big", ["bigger", "biggest"]),
        ("knife", ["knives"]),
        ("tie", ["tying"]),
        ("see", ["seeing"]),
    ],
)
def test_the_word_its_inflections_and_its_spelling_out_give_it_away(secret, clues):
    assert [clue for clue in clues if not gives_away(clue, secret)] == []


@pytest.mark.parametrize(
    "disguise",
    [
        pytest.param(str.upper, id="capitals"),
        pytest.param(lambda word: word + "s", id="plural"),
        pytest.param(" ".join, id="spaced"),
        pytest.param("-".join, id="dashed"),
        pytest.param(lambda word: f"{word[:2]}.{word[2:]}", id="broken"),
        pytest.param(lambda word: word[:2] + word[1] * 3 + word[2:], id="stretched"),
        pytest.param(lambda word: word.translate(str.maketrans("aeio", "4310")), id="digits"),
        pytest.param(lambda word: word.translate(str.maketrans("as", "@$")), id="symbols"),
        pytest.param(lambda word: word.replace("i", "!", word[-1] != "i"), id="exclamation"),
        pytest.param(lambda word: " ".join(word.replace("e", "3")), id="spaced-digits"),
        pytest.param(lambda word: word.replace("o", "\u043e"), id="cyrillic"),
    ],
)
def test_every_slur_is_refused_in_disguise(disguise):
    for slur in wordlists.slurs():
        with pytest.raises(BadClue, match="isn't allowed"):
            read_clue(f"What a {disguise(slur)}!", ENGLISH_WORDS)


@pytest.mark.parametrize("slur", ["wetback", "faggots", "gypsies", "towelhead"])
def test_a_slur_too_long_to_be_a_guess_is_refused(slur):
    with pytest.raises(BadClue, match="isn't allowed"):
        read_clue(slur, ENGLISH_WORDS)


@pytest.mark.parametrize(
    "clue",
    [
        "A raccoon in Japan or Pakistan",
        "s p i c e",
        "Mustard, spices and a fire retardant",
        "A chink in the armour",
        "It costs $900k, or 480 a month",
        "Go ok? Sooo good!",
    ],
)
def test_an_innocent_clue_is_accepted(clue):
    assert read_clue(clue, ENGLISH_WORDS) == clue


@given(any_text)
def test_any_text_is_a_tidy_clue_or_is_refused(text):
    try:
        clue = read_clue(text, ENGLISH_WORDS)
    except BadClue:
        return
    assert len(clue or "") <= MAX_CLUE
    assert (clue or "").split() == text.split()


@given(any_text, secrets, st.sampled_from(["", " ", "-", ". "]), any_text)
def test_the_secret_is_found_whatever_surrounds_it(before, secret, separator, after):
    assert gives_away(f"{before} {separator.join(secret)} {after}", secret)


@pytest.mark.parametrize("piece", ["b", "b-", "-", "b ", "qu"])
def test_a_huge_clue_is_searched_to_its_end(piece):
    assert not gives_away(piece * 100_000, "cat")
    assert gives_away(piece * 100_000 + " c a t", "cat")
