"""A catalogue is all that a locale needs. These tests write small ones of their own."""

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from discord import Locale

from bot.chat.dispatch.command_translator import CommandTranslator
from bot.game.errors import Refusal
from bot.game.messages import Plural
from bot.locales import catalogues
from bot.locales.translation import gettext, match_locale, translate, using_locale
from bot.locales.typed_terms import is_talk, pegs_in_english
from bot.services.cooldown import Cooldown
from bot.web.api.strings import page_strings
from tests.translation.catalogues import offline_bot

ROWS = ("The solver takes at most {count} row.", "The solver takes at most {count} rows.")
ON_THE_PAGE = "To export or delete your data, use /privacy in Discord."
IN_A_FOOTER = "To change a setting, run /server settings with that option."


def polish():
    catalog = Catalog("pl", fuzzy=False)
    forms = ("{count} wiersz", "{count} wiersze", "{count} wierszy")
    catalog.add(ROWS, forms, locations=[("solve-rows.js", None)])
    catalog.add(("{count} second", "{count} seconds"), ("sekundę", "{count} sekundy", "sekund"))
    return catalog


def swedish():
    catalog = Catalog("sv", fuzzy=False)
    names = {"play": "spela", "privacy": "integritet", "settings": "inställningar"}
    for english, own in names.items():
        catalog.add(english, own, [("cogs", None)], context="command name")
    catalog.add(ON_THE_PAGE, "Använd /privacy i Discord.")
    catalog.add(IN_A_FOOTER, "Kör /server settings.")
    catalog.add("Start one with `/play`.", "Börja med `/play`.")
    return catalog


def turkish():
    catalog = Catalog("tr", fuzzy=False)
    for english, own in {"red": "kırmızı", "blue": "mavi", "cyan": "mavi yeşil"}.items():
        catalog.add(english, own)
    words = "hello thanks yes no cancel stop help play"
    catalog.add(words, "yardım iptal", context="typed words")
    return catalog


@pytest.fixture(autouse=True)
def small_catalogues(tmp_path, monkeypatch):
    for catalog in (polish(), swedish(), turkish()):
        with (tmp_path / f"{catalog.locale}.po").open("wb") as file:
            write_po(file, catalog)
    monkeypatch.setattr(catalogues, "CATALOGUES", tmp_path)
    remembered = (catalogues.catalogue, catalogues.translated_locales)
    for each in remembered:
        each.cache_clear()
    yield
    for each in remembered:
        each.cache_clear()


async def test_the_commands_are_translated_without_loading_a_whole_catalogue():
    tree = (await offline_bot()).tree
    catalogues.catalogue.cache_clear()
    payload = await tree.get_command("play").get_translated_payload(tree, CommandTranslator())
    assert payload["name_localizations"] == {Locale.swedish.value: "spela"}
    assert catalogues.catalogue.cache_info().currsize == 0


def test_a_command_that_cannot_be_a_mention_has_the_readers_name():
    with using_locale(match_locale("sv-SE")):
        assert gettext(ON_THE_PAGE) == "Använd /integritet i Discord."
        assert gettext(IN_A_FOOTER) == "Kör /server inställningar."
        assert gettext("Start one with `/play`.") == "Börja med `/play`."


def test_the_page_gets_all_three_polish_forms():
    assert page_strings("pl")[ROWS[0]] == {
        "one": "{count} wiersz",
        "few": "{count} wiersze",
        "many": "{count} wierszy",
    }


def test_a_limits_period_has_its_own_plural():
    cooldown = Cooldown(Plural("{count} in {period}", "{count} in {period}", 1), seconds=22)
    cooldown.take(1, 0)
    with pytest.raises(Refusal) as refused:
        cooldown.take(1, 0)
    with using_locale("pl"):
        assert translate(refused.value.message) == "1 in 22 sekundy"


def test_turkish_is_understood_in_capitals():
    with using_locale("tr"):
        assert is_talk("YARDIM") and is_talk("İPTAL")
        assert pegs_in_english("KIRMIZI, MAVİ YEŞİL, mavi") == "red cyan blue"
