"""The shipped word lists are well formed, generous with guesses and careful with secrets."""

import re
from importlib.resources import files

import pytest

import wordlists
from wordlists.build.files import read_labelled_list

LENGTHS = [3, 4, 5, 6]


def is_guess(word):
    return word in wordlists.guesses(len(word))


def is_secret(word):
    return word in wordlists.secrets(len(word))


def assert_one_sorted_word_a_line(name, pattern):
    *words, end = (files(wordlists) / "en" / name).read_text(encoding="ascii").split("\n")
    assert end == ""
    assert words == sorted(set(words))
    assert [word for word in words if not re.fullmatch(pattern, word)] == []


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("kind", ["guesses", "secrets"])
def test_a_list_holds_sorted_lower_case_words_of_its_length(kind, length):
    assert_one_sorted_word_a_line(f"{kind}-{length}.txt", f"[a-z]{{{length}}}")


def test_the_slurs_are_plain_words():
    assert_one_sorted_word_a_line("slurs.txt", "[a-z]{3,}")


@pytest.mark.parametrize(
    ("length", "guesses", "secrets"),
    [(3, 1_300, 400), (4, 5_500, 1_300), (5, 12_600, 1_800), (6, 22_000, 2_300)],
)
def test_there_are_plenty_of_words(length, guesses, secrets):
    assert len(wordlists.guesses(length)) >= guesses
    assert len(wordlists.secrets(length)) >= secrets


@pytest.mark.parametrize("length", LENGTHS)
def test_every_secret_can_be_guessed(length):
    assert set(wordlists.secrets(length)) <= wordlists.guesses(length)


@pytest.mark.parametrize("length", LENGTHS)
def test_no_slur_is_a_guess_or_a_secret(length):
    assert any(len(slur) == length for slur in wordlists.slurs())
    assert wordlists.slurs().isdisjoint(wordlists.guesses(length))
    assert wordlists.slurs().isdisjoint(wordlists.secrets(length))


@pytest.mark.parametrize(
    "word", ["wifi", "pawn", "cafe", "rain", "area", "cecum", "mochi", "color", "colour", "cats"]
)
def test_real_words_are_accepted(word):
    assert is_guess(word)


def test_informal_words_and_regular_forms_are_accepted():
    words = ["fudgy", "froyo", "laggy", "hacky", "earnt", "tased", "vibed", "kapow"]
    words += ["fav", "woah", "glowy", "onesie", "vibing", "scammy"]
    assert [word for word in words if not is_guess(word)] == []


@pytest.mark.parametrize("word", ["gipsy", "gypsy", "gippy", "gipped", "buftie", "dikier"])
def test_other_spellings_of_a_slur_are_slurs(word):
    assert word in wordlists.slurs()


def test_sensitive_words_can_be_guessed_but_are_never_secrets():
    assert_one_sorted_word_a_line("sensitive.txt", "[a-z]{3,6}")
    assert [word for word in wordlists.sensitive() if is_secret(word) or not is_guess(word)] == []


@pytest.mark.parametrize("word", ["xyz", "aaaa", "aeiou", "qwerzx", "xvii"])
def test_junk_is_refused(word):
    assert not is_guess(word)


@pytest.mark.parametrize("word", ["cat", "rain", "feed", "crane", "their", "wrote", "garden"])
def test_everyday_words_are_secrets(word):
    assert is_secret(word)


@pytest.mark.parametrize(
    "words",
    [
        pytest.param(["midget", "lynch"], id="hurtful"),
        pytest.param(["chink", "spade", "dyke"], id="innocent-with-a-second-meaning"),
        pytest.param(["shit", "fuck", "pubic", "fetish"], id="rude"),
        pytest.param(["cats", "baked", "bigger", "oozing"], id="inflected"),
        pytest.param(["maria", "surrey", "bani", "taxis", "kinda"], id="names-and-oddities"),
    ],
)
def test_some_words_can_be_guessed_but_are_never_secrets(words):
    assert [word for word in words if not is_guess(word)] == []
    assert [word for word in words if is_secret(word)] == []


def test_the_lists_were_rebuilt_after_the_extras_or_exclusions_changed():
    assert {word for word in read_labelled_list("extras") if not is_guess(word)} == set()
    assert {word for word in read_labelled_list("exclusions") if is_secret(word)} == set()
