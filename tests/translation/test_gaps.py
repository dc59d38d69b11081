"""A message with no finished translation is shown in English, and `make catalogues` lists it."""

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from bot.locales import catalogues as loading
from bot.locales.translation import gettext, ngettext, pgettext, using_locale
from tests.translation import catalogues

GUESSES = ("{count} guess", "{count} guesses")
POINTS = ("{count} point", "{count} points")


@pytest.fixture
def unfinished(tmp_path, monkeypatch):
    """Put an unfinished French catalogue in place of the real one."""
    catalog = Catalog("fr", fuzzy=False)
    catalog.add("{name} won.", "{name} a gagné.")
    catalog.add("{name} lost.", "{player} a perdu.", flags=["fuzzy"])
    catalog.add("Guess", "", context="button")
    catalog.add(GUESSES, ("", ""))
    catalog.add(POINTS, ("{count} pt", ""))
    with (tmp_path / "fr.po").open("wb") as file:
        write_po(file, catalog)
    monkeypatch.setattr(loading, "CATALOGUES", tmp_path)
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    loading.catalogue.cache_clear()
    yield catalog
    loading.catalogue.cache_clear()


def test_a_missing_or_fuzzy_translation_is_shown_in_english(unfinished):
    with using_locale("fr"):
        assert gettext("{name} won.", name="Ann") == "Ann a gagné."
        assert gettext("{name} lost.", name="Ann") == "Ann lost."
        assert pgettext("button", "Guess") == "Guess"


def test_a_sentence_that_is_newer_than_the_catalogue_is_shown_in_english(unfinished):
    with using_locale("fr"):
        assert gettext("{name} is new.", name="Ann") == "Ann is new."


def test_an_unfinished_plural_follows_the_english_rule(unfinished):
    # French would use the singular for 0.
    with using_locale("fr"):
        assert [ngettext(*GUESSES, count) for count in (0, 1)] == ["0 guesses", "1 guess"]
        assert [ngettext(*POINTS, count) for count in (0, 1)] == ["0 points", "1 point"]


def test_updating_a_catalogue_lists_its_gaps(unfinished, capsys):
    messages = Catalog()
    for text in ("{name} won.", "{name} lost.", GUESSES, "Welcome back!"):
        messages.add(text)
    catalogues.update("fr", messages)
    catalogues.report_gaps("fr")
    assert capsys.readouterr().out.splitlines() == [
        "fr: 3 to translate",
        "  fuzzy: '{name} lost.'",
        "  missing: '{count} guess'",
        "  missing: 'Welcome back!'",
    ]
