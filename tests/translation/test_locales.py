"""Each message is in the language of whoever reads it."""

import json
import shutil
from datetime import date

import pytest

from bot.game.errors import Unlisted
from bot.locales import catalogues
from bot.locales.translation import (
    day,
    gettext,
    listed,
    ngettext,
    number,
    pgettext,
    translate,
    using_locale,
)


def guess_button(locale):
    with using_locale(locale):
        return pgettext("button", "Guess")


def in_locale(locale, template):
    with using_locale(locale):
        assert gettext(template) != template
        return gettext(template)


async def test_a_private_reply_follows_the_player_and_a_public_one_the_server(world, ann, admin):
    await admin.slash("server settings", language="es")
    with world.locale("de"):
        board = await ann.slash("play")
        assert guess_button("es") in board.buttons
        assert guess_button("de") in (await ann.slash("play", private=True)).buttons
        refusal = in_locale("de", "No challenge has that code. Check it with whoever sent it.")
        assert refusal in await ann.slash("accept", code="x")


@pytest.fixture
def only_french(tmp_path, monkeypatch):
    """Hide every other catalogue, so that a language of the words has no translation."""
    shutil.copy(catalogues.CATALOGUES / "fr.po", tmp_path)
    monkeypatch.setattr(catalogues, "CATALOGUES", tmp_path)
    remembered = (catalogues.catalogue, catalogues.translated_locales)
    for each in remembered:
        each.cache_clear()
    yield
    for each in remembered:
        each.cache_clear()


async def test_a_server_without_a_translated_language_follows_its_discord(only_french, world, ann):
    guild = world.env.create_guild("Club", preferred_locale="fr")
    world.bot.get_guild(guild.id).features = ["COMMUNITY"]
    world.guilds.append(guild)
    admin = world.player("Admin", world.new_channel(guild), manage_guild=True)
    await admin.slash("server settings", language="sv")
    await admin.slash("server channel", game=True, length=4)
    assert guess_button("fr") in world.public(admin.channel)[-1].buttons
    await admin.slash("server settings", language="en")
    await admin.slash("board")
    assert "Guess" in world.public(admin.channel)[-1].buttons
    with world.locale("ja"):
        assert "Guess" in (await ann.dm.slash("play")).buttons


async def test_a_dm_follows_the_locale_last_seen(world, ann):
    with world.locale("fr"):
        await ann.dm.play("rain")
        await ann.slash("settings", reminder="9")
    with world.locale("pt-BR"):
        await ann.slash("help")
    await world.restart()
    assert guess_button("pt_BR") in (await ann.dm.say("snow")).buttons
    await world.wait(hours=9)
    with using_locale("pt_BR"):
        assert pgettext("button", "Stop") in ann.dm.sees()[-1].buttons
    exported = json.loads((await (await ann.slash("privacy export")).file())[1])
    assert exported["locale"] == "pt_BR" and exported["games"][0]["mode"] == "solo"


async def test_asking_for_help_stores_nothing_about_a_stranger(world, ann):
    with world.locale("de"):
        await ann.slash("help")
    assert world.sql("SELECT * FROM players") == []


async def test_cards_and_recaps_follow_the_server_and_the_summary_keeps_its_first_line(
    world, ann, admin
):
    news = world.new_channel()
    await admin.slash("server settings", language="de", recap_channel=news)
    world.draw("schön")
    with world.locale("fr"):
        await ann.daily("schön")
        assert (await ann.slash("share")).text.startswith("Word Code 1 1/6 (Deutsch)\n")
        race = await ann.slash("race")
    await world.wait(days=1, hours=9)
    assert in_locale("de", "The race has closed.") in race
    with using_locale("de"):
        card, recap = world.public(news)
        assert pgettext("button", "Hide my grid") in card.buttons
        assert pgettext("button", "Play today's") in recap.buttons


def test_a_refusal_stays_english_until_it_is_shown():
    with using_locale("es"):
        refusal = Unlisted("{guess} isn't in the word list. Try another word.", guess="XYZZY")
        assert str(refusal) == "XYZZY isn't in the word list. Try another word."
        assert translate(refusal.message) != str(refusal) and "XYZZY" in translate(refusal.message)


def test_numbers_lists_dates_and_plurals_follow_the_locale():
    with using_locale("de"):
        assert (number(12345.5, 1), listed(["A", "B", "C"])) == ("12.345,5", "A, B und C")
        assert day(date(2026, 3, 5), "MMMMd") == "5. März"
    with using_locale("fr"):
        # In French, zero takes the singular.
        none, one = (ngettext("{count} point", "{count} points", each) for each in (0, 1))
        assert none[1:] == one[1:]


async def test_a_newcomers_first_dm_follows_the_locale_of_their_first_command(world, ann, bob):
    await bob.dm.slash("challenge")
    await bob.dm.say("rain")
    [(code,)] = world.sql("SELECT code FROM challenges")
    with world.locale("pt-BR"):
        await ann.slash("help")
    assert guess_button("pt_BR") in (await ann.dm.say(code)).buttons
    await ann.dm.say("snow")
    await world.restart()
    assert guess_button("pt_BR") in (await ann.dm.say("hail")).buttons


async def test_the_settings_name_a_language_in_the_readers_words(world, ann):
    with world.locale("fr"):
        assert "**English (anglais)**" in await ann.slash("settings")
        assert "**Deutsch (allemand)**" in await ann.slash("settings", language="de")
        assert "**Français**" in await ann.slash("settings", language="fr")


async def test_french_has_a_space_before_the_colon_of_a_row_in_words(world, ann):
    with world.locale("fr"):
        await ann.slash("settings", theme="text")
        await ann.dm.play("rain")
        assert "SNOW\N{NO-BREAK SPACE}: " in await ann.dm.say("snow")
