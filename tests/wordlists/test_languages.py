"""Every language's folder is complete and well formed."""

import re
from importlib.resources import files

import pytest

from bot.game.rules import LENGTHS
from wordlists.build.files import read_labelled_list
from wordlists.languages import language, language_codes
from wordlists.word_list import SIMPLEMMA, WordList, read

pytestmark = pytest.mark.parametrize("code", language_codes()[1:])


@pytest.mark.parametrize("length", LENGTHS)
def test_the_lists_hold_sorted_words_of_the_alphabet(code, length):
    lists, alphabet = WordList(code), set(language(code).alphabet)
    for kind in ("guesses", "secrets"):
        *words, end = read(code, f"{kind}-{length}").split("\n")
        assert end == "" and words == sorted(set(words))
        assert set(map(len, words)) == {length} and set("".join(words)) <= alphabet
    assert all(word in lists.guesses(length) for word in lists.secrets(length))
    assert len(lists.secrets(length)) >= (700 if length == 5 else 60)


def test_no_hurtful_word_is_a_secret_and_no_slur_is_a_guess(code):
    lists = WordList(code)
    secrets = {word for length in LENGTHS for word in lists.secrets(length)}
    assert lists.slurs() and lists.profanity() and lists.mature()
    assert secrets.isdisjoint(lists.slurs() | lists.sensitive() | lists.profanity() | lists.rude())
    assert secrets.isdisjoint(read_labelled_list("exclusions", code))
    assert not any(word in lists.guesses(n) for word in lists.slurs() for n in LENGTHS)


def test_every_extra_word_is_accepted(code):
    lists = WordList(code)
    extras = set(map(language(code).fold, read_labelled_list("extras", code))) - lists.slurs()
    assert [word for word in sorted(extras) if word not in lists.guesses(len(word))] == []


def test_a_secret_is_revealed_as_a_spelling_of_itself(code):
    lists, fold = WordList(code), language(code).fold
    assert [word for word in lists.secrets(5) if fold(lists.spelling(word)) != word] == []


def test_the_sources_are_credited(code):
    assert "odel-labelled" in (files("wordlists") / code / "CREDITS.md").read_text("utf-8")


@pytest.mark.parametrize("length", LENGTHS)
def test_words_from_simplemma_are_kept_apart_and_accepted_beside_the_others(code, length):
    others = read(code, f"guesses-{length}").split()
    apart = read(code, f"guesses-{length}{SIMPLEMMA}").split()
    assert apart and set(apart).isdisjoint(others)
    guesses = WordList(code).guesses(length)
    assert list(guesses) == sorted(others + apart)
    assert all(word in guesses for word in apart[::20])


@pytest.mark.parametrize("length", LENGTHS)
def test_no_secret_needs_the_files_from_simplemma(code, length):
    secrets = set(WordList(code).secrets(length))
    assert secrets <= set(read(code, f"guesses-{length}").split())
    assert secrets.isdisjoint(read(code, f"spellings{SIMPLEMMA}").split()[::2])


def test_the_credits_give_the_terms_of_every_file(code):
    folder = files("wordlists") / code
    credits = (folder / "CREDITS.md").read_text("utf-8")
    names = {re.sub(r"\d+", "N", each.name) for each in folder.iterdir() if each.is_file()}
    assert {name for name in names if f"`{name}`" not in credits} == {"CREDITS.md"}


@pytest.mark.parametrize("name", ["spellings", f"spellings{SIMPLEMMA}"])
def test_every_listed_spelling_is_found(code, name):
    listed = dict(line.split(" ", 1) for line in read(code, name).splitlines())
    assert list(listed) == sorted(listed)
    sample = list(listed.items())
    for word, spelling in sample[:1] + sample[::20] + sample[-1:]:
        assert WordList(code).spelling(word) == spelling
