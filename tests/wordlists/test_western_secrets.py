"""Loaded words, names, inflected forms and rarities can be guessed, but are never secrets."""

import pytest

from wordlists.word_list import WordList

UNFIT = {
    "es": "negro raza abuso guerra pepe buen tele cisma",
    "pt": "negro preto abuso guerra lula quer vice taipa",
    "fr": "race otage rafle guerre jeep range info daube",
    "it": "razza slavo abuso guerra giada ladra bici malia",
    "nl": "blank heil moord oorlog jumbo koude mavo erker",
}


@pytest.mark.parametrize("code", UNFIT)
def test_an_unfit_word_can_be_guessed_but_is_never_a_secret(code):
    lists, words = WordList(code), UNFIT[code].split()
    assert [word for word in words if word in lists.secrets(len(word))] == []
    assert [word for word in words if word not in lists.guesses(len(word))] == []
