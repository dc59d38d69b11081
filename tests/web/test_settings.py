"""A player's settings on the page."""

import pytest

from bot.chat.drawing.renderers.theme import Theme
from bot.game.errors import Refusal
from bot.game.rules import Rules
from bot.locales.translation import using_locale
from bot.services.access import quiet_refusal
from bot.services.accounts import preferences
from bot.web.advice import explain
from bot.web.game_names import facts
from tests.web.moves import play_daily


async def test_a_change_is_the_same_setting_as_in_discord(site, player):
    changes = {"show_grid": False, "challengeable": False, "language": "fr"}
    await player.post("/api/settings", changes | {"zone": "Paris", "reminder": "18"})
    shown = await player.get("/api/settings")
    assert (changes | {"zone": "Europe/Paris", "reminder": 18}).items() <= shown.items()
    stored = await site.write(player.actor, preferences.current)
    assert (stored.show_grid, stored.language, stored.reminder.hour) == (False, "fr", 18)
    assert (await player.post("/api/settings", {"reminder": "off"}))["reminder"] is None


async def test_every_theme_can_be_chosen(player):
    for theme in Theme:
        await player.post("/api/settings", {"theme": theme})
        assert (await player.get("/api/session"))["player"]["theme"] == theme


async def test_a_later_change_of_zone_says_when_it_takes_effect(site, player):
    await player.post("/api/settings", {"zone": "Europe/Paris"})
    await play_daily(site, player.actor)
    site.wait(days=3)
    shown = await player.post("/api/settings", {"zone": "Asia/Tokyo"})
    assert shown["zone"] == "Europe/Paris"
    assert shown["pending_zone"] == {"zone": "Asia/Tokyo", "at": site.services.now() + 86_400}


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"theme": "pink"}, 400),
        ({"language": "xx"}, 400),
        ({"zone": "Narnia"}, 422),
        ({"reminder": "25"}, 422),
    ],
)
async def test_a_bad_value_changes_nothing(player, change, status):
    before = await player.get("/api/settings")
    await player.post("/api/settings", change | {"show_grid": False}, status=status)
    assert await player.get("/api/settings") == before


async def test_a_refusal_loses_discords_markup_but_keeps_what_was_typed(player):
    refused = await player.post("/api/settings", {"zone": "Narnia"}, status=422)
    assert "a city such as London," in refused["error"]
    assert explain(Refusal("Ask `{name}`.", name="A`nn"), 0) == "Ask A`nn."


def test_a_game_in_english_says_so_to_a_reader_of_another_language():
    assert "English" not in facts(Rules())
    with using_locale("de"):
        assert "English" in facts(Rules())


def test_a_refusal_mentions_several_channels_once():
    assert explain(quiet_refusal([1, 2, 3]), 0).count("Discord") == 1


async def test_a_guest_has_a_theme_but_no_reminder(site):
    kim = await site.guest("Kim")
    assert (await kim.post("/api/settings", {"theme": "high-contrast"}))["theme"] == "high-contrast"
    await kim.post("/api/settings", {"reminder": "18"}, status=422)
