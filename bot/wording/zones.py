"""Naming a time zone in the reader's language."""

from contextlib import suppress
from functools import lru_cache

from bot.game.errors import Refusal
from bot.locales.translation import ENGLISH, current_locale
from bot.services.accounts import cldr_names, zones

NAMES_REMEMBERED = 8000


def zone_name(zone: str) -> str:
    """Name a zone by its city, as in `Москва`. Typing the name chooses that same zone.

    English readers get the zone's official name, which is English already.
    """
    return _name_in(current_locale.get(), zones.display_name(zone))


@lru_cache(NAMES_REMEMBERED)
def _name_in(locale: str, zone: str) -> str:
    if locale == ENGLISH or "/" not in zone:
        return zone
    city = cldr_names.city_of(zone, locale)
    with suppress(Refusal):
        if zones.read_zone(city) == zone:
            return city
    return f"{city} ({zone})"
