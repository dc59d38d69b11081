"""The language of a game's words is never a surprise."""

import pytest

from tests.cogs.test_welcome import join
from tests.cogs.test_zones import options_of
from wordlists.languages import language

ACCEPT = "wc:accept-language:pt"


@pytest.mark.parametrize(
    ("locale", "is_named"), [("pt-BR", True), ("ru", True), ("en-GB", False), ("ja", False)]
)
async def test_an_english_board_says_so_to_readers_of_our_other_languages(
    world, ann, locale, is_named
):
    with world.locale(locale):
        assert ("English" in await ann.slash("daily")) is is_named
        assert "English" not in await ann.dm.slash("variant", rules="colours")


async def test_the_offer_comes_once_and_changes_only_private_games(world, ann, admin):
    await admin.slash("server settings", language="en")
    with world.locale("pt-BR"):
        await ann.play("crane", private=True)
        assert not (await ann.guess("zzzzz")).buttons
        offer = await ann.guess("falar")
        assert offer.private and offer.custom_ids == [ACCEPT]
        assert not (await ann.guess("falar")).buttons
        await ann.press_id(ACCEPT)
    again = await ann.press(await ann.guess("crane"), "Play again")
    assert "Português" in again
    await ann.give_up()
    assert "Português" in await ann.slash("play", private=True)
    assert "Português" in await ann.slash("daily")
    assert "Português" not in await ann.slash("daily", language="en")
    assert "Português" not in await ann.slash("play")
    await ann.slash("settings", language="pt")
    assert "Português" not in await ann.slash("daily")


async def test_a_word_in_another_alphabet_gets_the_offer(world, ann):
    await ann.play("crane")
    with world.locale("ru"):
        assert (await ann.guess("слово")).custom_ids == ["wc:accept-language:ru"]


async def test_a_learner_who_chose_the_language_gets_no_offer(ann):
    await ann.slash("settings", language="pt")
    await ann.slash("daily")
    assert not (await ann.guess("which")).buttons


async def test_the_welcomes_menus_set_the_server_only_for_a_manager(world, ann, admin):
    (welcome,) = await join(world)
    assert "Your time zone is **Asia/Tokyo**" in await ann.choose(welcome, "set-zone", "Asia/Tokyo")
    assert "Your games are now in Polish" in await ann.choose(welcome, "set-language", "pl")
    assert "**UTC**" in await admin.slash("server settings")
    assert "**Europe/Paris**" in await admin.choose(welcome, "set-zone", "Europe/Paris")
    panel = await admin.choose(welcome, "set-language", "fr")
    assert panel.private and "now in French" in panel
    await admin.choose(panel, "set-language", "any")
    assert "only the English daily counts" in panel and "that language" not in panel


async def test_the_panel_suggests_the_managers_own_language(world, admin):
    with world.locale("pl"):
        panel = await admin.slash("server settings")
    assert len(panel.stored.components) == 5
    assert next(iter(options_of(panel, "wc:set-language"))) == "pl"
    assert "wc:set-language:pl" in panel.custom_ids


async def test_only_a_communitys_locale_counts(world, ann):
    with world.speaking("de"):
        world.bot.get_guild(world.guilds[0].id).features = []
        (welcome,) = await join(world)
        assert "Hello!" in welcome and "wc:set-language:de" not in welcome.custom_ids
        assert "guesses left" in await ann.slash("play")


async def test_a_length_that_the_language_lacks_is_refused_and_never_shown(admin):
    assert "no words of 9" in await admin.slash("server settings", length=9, language="es")
    assert "**9** letters" in await admin.slash("server settings", length=9)
    assert "**4** letters" in await admin.slash("server settings", language="es")


async def test_a_new_game_channel_has_five_letters_unless_the_server_chose(world, admin):
    assert "5 letters" in await admin.slash("server channel", game=True)
    assert "4 letters" in await admin.at(world.new_channel()).slash("play")
    await admin.slash("server settings", length=6)
    assert "6 letters" in await admin.at(world.new_channel()).slash("server channel", game=True)


async def test_another_daily_is_in_the_language_that_was_accepted_meanwhile(world, ann):
    world.draw("crane")
    with world.locale("pl"):
        await ann.press(await ann.daily("kotek"), language("pl").invitation)
    assert "Polski" in await ann.press(await ann.guess("crane"), "Play again")
