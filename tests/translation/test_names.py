"""Pegs and time zones are shown and typed in the reader's language, and English still works."""

import pytest

from bot.game.colours import PEGS
from bot.locales.catalogues import translated_locales
from bot.locales.translation import gettext, using_locale
from bot.locales.typed_terms import pegs_in_english
from bot.services.accounts import zone_names, zones
from bot.wording.zones import zone_name


async def test_pegs_are_typed_by_their_names(world, ann):
    with world.locale("de"):
        await ann.dm.slash("variant", rules="colours")
        assert "🔴🟢🔵🟡" in await ann.dm.slash("guess", word="Rot, grün, blau, gelb")
        assert "🟡🟡🔵🔴" in await ann.dm.slash("guess", word="yellow yellow blue red")
        assert "🔵🔵🟢🔴" in await ann.dm.say("blau blau grün rot")


async def test_a_row_that_is_typed_in_a_server_takes_the_servers_names(world, ann, admin):
    await admin.slash("server settings", language="de")
    await ann.slash("variant", rules="colours")
    await ann.post(f"<@{world.bot.user.id}> rot rot grün blau")
    assert "🔴🔴🟢🔵" in world.public(ann.channel)[-1]


@pytest.mark.parametrize("text", ["gelb", "rot blau", "rot ist nicht blau", "rotgrünblau"])
def test_a_word_or_a_sentence_is_not_a_row(text):
    with using_locale("de"):
        assert pegs_in_english(text) == text


@pytest.mark.parametrize("locale", translated_locales())
def test_each_name_that_is_shown_can_be_typed(locale):
    with using_locale(locale):
        for peg in PEGS.values():
            assert pegs_in_english(f"{gettext(peg.name)} " * 4).split() == [peg.name] * 4
        for zone in zone_names.official().values():
            if "/" in zone and not zone.startswith("Etc/"):
                assert zones.read_zone(zone_name(zone)) == zone


async def test_a_zone_is_shown_and_completed_by_the_readers_name(world, ann):
    with world.locale("de"):
        assert "**Wien**" in await ann.slash("settings", timezone="Vienna")
        found = await ann.choices("settings", "timezone", "Mosk")
    assert found[0]["name"] == "Moskau" and found[0]["value"] == "Europe/Moscow"
    assert "**Europe/Vienna**" in await ann.slash("settings")
