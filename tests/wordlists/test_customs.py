"""The secrets follow the customs of each language's word games."""

import pytest

from wordlists.languages import language_codes
from wordlists.word_list import WordList


@pytest.mark.parametrize("code", language_codes())
def test_every_language_has_700_secrets_of_five_letters(code):
    assert len(WordList(code).secrets(5)) >= 700


@pytest.mark.parametrize(
    ("code", "words"),
    [
        pytest.param("ru", "для чтоб белый играть", id="russian-other-than-nouns"),
        pytest.param("ru", "война казнь террор", id="russian-loaded"),
        pytest.param("de", "heil reich krieg", id="german-loaded"),
        pytest.param("de", "daten besser jeep story", id="german-inflected-or-foreign"),
        pytest.param("tr", "şehit savaş idam", id="turkish-loaded"),
        pytest.param("tr", "otur imzala haliç", id="turkish-inflected-or-names"),
        pytest.param("pl", "wojna mord rzeź", id="polish-loaded"),
        pytest.param("pl", "płyt lepiej jeep", id="polish-inflected-or-names"),
        pytest.param("sv", "krig mörda hasch", id="swedish-loaded"),
        pytest.param("sv", "bättre gott input", id="swedish-inflected-or-foreign"),
        pytest.param("en", "nuke junta martyr wright ergo wight laity", id="english"),
        pytest.param("es", "negro raza abuso guerra pepe buen tele cisma ataud", id="spanish"),
        pytest.param(
            "pt", "negro preto abuso guerra lula quer vice taipa lana pardo", id="portuguese"
        ),
        pytest.param("fr", "race otage rafle guerre jeep range info daube deces", id="french"),
        pytest.param("it", "razza slavo abuso guerra giada ladra bici malia alma", id="italian"),
        pytest.param("nl", "blank heil moord oorlog jumbo koude mavo erker", id="dutch"),
    ],
)
def test_an_unfit_word_can_be_guessed_but_is_never_a_secret(code, words):
    lists = WordList(code)
    assert [word for word in words.split() if word not in lists.guesses(len(word))] == []
    assert [word for word in words.split() if word in lists.secrets(len(word))] == []
