"""The names of cities and countries in the bot's languages, from Unicode's CLDR through Babel."""

from collections.abc import Collection, Iterator

from babel import Locale
from babel.core import get_global

from wordlists.languages import language_codes


def cities(zones: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield each name of the city that one of these zones is named after, with the zone."""
    for locale in _locales():
        for zone in zones:
            if city := _city(zone, locale):
                yield city, zone


def countries() -> Iterator[tuple[str, str]]:
    """Yield each name of a country, with its ISO code."""
    for locale in _locales():
        yield from ((name, code) for code, name in locale.territories.items())


def city_of(zone: str, locale: str) -> str:
    return _city(zone, Locale.parse(locale)) or zone.rpartition("/")[2].replace("_", " ")


def _city(zone: str, locale: Locale) -> str | None:
    # CLDR keeps a zone's first name, such as Asia/Calcutta for Asia/Kolkata.
    names = (zone, get_global("zone_aliases").get(zone))
    found = (locale.time_zones.get(name, {}).get("city") for name in names)
    return next(filter(None, found), None)


def _locales() -> Iterator[Locale]:
    return map(Locale.parse, language_codes())
