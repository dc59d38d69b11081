"""The shipped word lists are well formed, generous with guesses and careful with secrets."""

import re
from importlib.resources import files

import pytest

import wordlists
from wordlists.build.files import read_labelled_list
from wordlists.word_list import ENGLISH_WORDS

LENGTHS = range(3, 12)


def read_lines(name):
    return (files(wordlists) / "en" / name).read_text(encoding="ascii").splitlines()


SECRETS = {word for length in LENGTHS for word in read_lines(f"secrets-{length}.txt")}
MEANINGS = dict(line.split(" ", 1) for line in read_lines("meanings.txt"))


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
    [(3, 1_300, 400), (4, 5_500, 1_300), (5, 12_600, 1_800), (6, 22_000, 2_300)]
    + [(length, 28_000, 950) for length in range(7, 12)],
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


@pytest.mark.parametrize(
    "words",
    [
        pytest.param(["guac", "dosa", "gouda", "jollof", "macaron", "shawarma"], id="food"),
        pytest.param(["uwu", "smol", "finna", "yoink", "bussin", "adulting"], id="slang"),
        pytest.param(["fika", "onsen", "nonna", "ikigai", "kintsugi"], id="loanwords"),
        pytest.param(["auth", "distro", "captcha", "videogame", "autocorrect"], id="technology"),
        pytest.param(["dosas", "noped", "upvoted", "glitching", "cosplayers"], id="their-forms"),
    ],
)
def test_everyday_words_that_are_newer_than_the_dictionaries_are_accepted(words):
    assert [word for word in words if not is_guess(word)] == []


@pytest.mark.parametrize("word", ["gipsy", "gypsy", "gippy", "gipped", "buftie", "dikier"])
def test_other_spellings_of_a_slur_are_slurs(word):
    assert word in wordlists.slurs()


def test_sensitive_words_can_be_guessed_but_are_never_secrets():
    assert_one_sorted_word_a_line("sensitive.txt", "[a-z]{3,11}")
    assert [
        word for word in ENGLISH_WORDS.sensitive() if is_secret(word) or not is_guess(word)
    ] == []


@pytest.mark.parametrize("word", ["xyz", "aaaa", "aeiou", "qwerzx", "xvii"])
def test_junk_is_refused(word):
    assert not is_guess(word)


@pytest.mark.parametrize("word", ["cat", "rain", "feed", "crane", "their", "found", "garden"])
def test_everyday_words_are_secrets(word):
    assert is_secret(word)


@pytest.mark.parametrize(
    "words",
    [
        pytest.param(["midget", "lynch"], id="hurtful"),
        pytest.param(["chink", "spade", "dyke"], id="innocent-with-a-second-meaning"),
        pytest.param(["shit", "fuck", "pubic", "fetish"], id="rude"),
        pytest.param(["cats", "baked", "bigger", "oozing"], id="inflected"),
        pytest.param(["wrote", "geese", "slept", "went", "worst"], id="irregular"),
        pytest.param(["maria", "surrey", "bani", "taxis", "kinda"], id="names-and-oddities"),
    ],
)
def test_some_words_can_be_guessed_but_are_never_secrets(words):
    assert [word for word in words if not is_guess(word)] == []
    assert [word for word in words if is_secret(word)] == []


def test_the_lists_were_rebuilt_after_the_extras_or_exclusions_changed():
    assert {word for word in read_labelled_list("extras") if not is_guess(word)} == set()
    assert {word for word in read_labelled_list("exclusions") if is_secret(word)} == set()


def test_school_words_are_accepted():
    words = ["osmosis", "mitosis", "ribosome", "isosceles", "hypotenuse", "chloroplast"]
    assert [word for word in words if not is_guess(word)] == []


def test_familiar_long_words_are_secrets():
    words = ["rainbow", "elephant", "chocolate", "strawberry", "caterpillar"]
    assert [word for word in words if not is_secret(word)] == []


def test_unfair_long_words_can_be_guessed_but_are_never_secrets():
    words = ["suicide", "getting", "erection", "gentlemen", "wellington", "retardation"]
    assert [word for word in words if is_secret(word) or not is_guess(word)] == []


def test_no_secret_is_rude():
    assert [
        word for word in ENGLISH_WORDS.rude() | ENGLISH_WORDS.profanity() if word in SECRETS
    ] == []


def test_the_mature_words_are_secrets_and_include_long_ones():
    assert {"whiskey", "homicide", "marijuana"} <= ENGLISH_WORDS.mature() <= SECRETS


def test_the_meanings_are_sorted_with_one_line_for_a_secret():
    words = [line.partition(" ")[0] for line in read_lines("meanings.txt")]
    assert words == sorted(set(words))
    assert set(words) <= SECRETS


@pytest.mark.parametrize("length", LENGTHS)
def test_nearly_every_secret_has_a_meaning(length):
    secrets = wordlists.secrets(length)
    assert sum(word in MEANINGS for word in secrets) >= 0.95 * len(secrets)


def test_a_meaning_is_one_short_tidy_line():
    def is_tidy(text):
        plain = re.fullmatch(r"[^`*_|~@\s][^`*_|~@]{1,98}[^`*_|~@\s;:,(]", text)
        return plain and text.count("(") == text.count(")") and text.count('"') % 2 == 0

    assert {word: text for word, text in MEANINGS.items() if not is_tidy(text)} == {}


def test_no_meaning_is_crude():
    crude = wordlists.slurs() | ENGLISH_WORDS.profanity() | ENGLISH_WORDS.rude()
    crude |= {"intercourse", "obscene", "vulgar", "derogatory", "excrement", "stupid"}
    found = {
        word: text
        for word, text in MEANINGS.items()
        if not crude.isdisjoint(re.findall("[a-z]+", text.lower()))
    }
    assert found == {}


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("inlaid", "(form of inlay)"),
        ("their", "belonging to them"),
        ("who", "what person"),
        ("chess", "game"),
        ("tiger", "feline"),
        ("believe", "accept as true"),
        ("plant", "roots and leaves"),
        ("cairn", "pile of stones"),
        ("shell", "outer covering"),
        ("crane", "machine for lifting"),
        ("kale", "cabbage"),
        ("fig", "fruit"),
        ("tap", "strike lightly"),
        ("desert", "dry region"),
        ("galaxy", "stars"),
    ],
)
def test_a_meaning_gives_the_familiar_sense(word, expected):
    assert expected in MEANINGS[word]


def test_the_meanings_were_rebuilt_after_the_written_ones_changed():
    written = {line for line in read_lines("written-meanings.txt") if line[:1].isalpha()}
    assert written - set(read_lines("meanings.txt")) == set()
