"""Reading and marking words in each language. The cases are those reported in other games."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.clues import read_clues
from bot.game.errors import BreaksHardMode, NotACode, WrongLength
from bot.game.play import Play
from bot.game.riddle import gives_away
from bot.game.rules import Rules
from wordlists.languages import language, language_codes
from wordlists.word_list import WordList


def play(code, secret, *typed, hard=False):
    game = Play(Rules(len(secret), hard=hard, language=language(code)), secret)
    for text in typed:
        game = game.guess(text, WordList(code))
    return game


@pytest.mark.parametrize(
    ("code", "secret", "typed", "marks"),
    [
        ("es", "sueño", "SUENA", "GGGBB"),
        ("es", "sueño", "suen\u0303o", "GGGGG"),
        ("es", "arbol", "ÁRBOL", "GGGGG"),
        ("es", "arbol", "a\u0301rbol", "GGGGG"),
        ("pt", "irmao", "BARÃO", "BBYGG"),
        ("fr", "coeur", "Cœur", "GGGGG"),
        ("de", "grüße", "grüße", "GGGGG"),
        ("de", "grüße", "GRÜẞE", "GGGGG"),
        ("de", "grüße", "GRÜSSE", "GGGGG"),
        ("de", "grüße", "gruesse", "GGGGG"),
        ("de", "masse", "masse", "GGGGG"),
        ("nl", "vijf", "vĳf", "GGGG"),
        ("pl", "żółty", "ŻÓŁTY", "GGGGG"),
        ("sv", "ide", "Idé", "GGG"),
        ("tr", "kırık", "kirli", "GBGBB"),
        ("tr", "kırık", "KIRIK", "GGGGG"),
        ("tr", "kirli", "KİRLİ", "GGGGG"),
        ("tr", "kağıt", "kâğıt", "GGGGG"),
        ("ru", "актер", "АКТЁР", "GGGGG"),
        ("ru", "музей", "музеи", "GGGGB"),
    ],
)
def test_a_guess_is_marked(code, secret, typed, marks):
    assert play(code, secret, typed).rows[0].marks == marks


def test_hard_mode_ignores_folded_accents_and_names_letters_properly():
    assert len(play("pt", "irmao", "BARÃO", "orgao", hard=True).rows) == 2
    with pytest.raises(BreaksHardMode, match="must be İ"):
        play("tr", "kitap", "kirli", "kalem", hard=True)


def test_a_stand_in_is_read_only_if_that_makes_a_word():
    with pytest.raises(WrongLength):
        play("de", "grüße", "wasser")


@pytest.mark.parametrize(("code", "typed"), [("ru", "crane"), ("tr", "taxi"), ("es", "слово")])
def test_a_foreign_letter_is_refused(code, typed):
    with pytest.raises(NotACode, match=language(code).name):
        language(code).read_word(typed)


@pytest.mark.parametrize(
    ("code", "clues", "words"),
    [
        ("de", "GRUESSE BBGYB, schön=BBBBB", ["grüße", "schön"]),
        ("ru", "Актёр BBGYB слово ⬛⬛🟩⬛⬛", ["актер", "слово"]),
        ("tr", "KIRIK=GBGBB, KİRLİ=GGGGG", ["kırık", "kirli"]),
    ],
)
def test_clues_for_the_solver(code, clues, words):
    assert [row.guess for row in read_clues(clues, Rules(language=language(code)))] == words


def test_a_clue_that_holds_the_secret():
    assert gives_away("Tengo dos PERROS", "perro", language("es"))
    assert gives_away("Это с л о в о", "слово", language("ru"))
    assert not gives_away("No suena", "sueño", language("es"))


@pytest.mark.parametrize("code", language_codes())
@given(data=st.data())
def test_a_word_survives_being_shown_and_typed_back(code, data):
    spoken = language(code)
    assert sorted("".join(spoken.keyboard)) == sorted(spoken.alphabet)
    word = data.draw(st.text(spoken.alphabet, min_size=1, max_size=11))
    assert len(spoken.upper(word)) == len(word)
    assert spoken.read_word(spoken.upper(word)) == word
