"""The names that people use for time zones: abbreviations, countries and cities."""

import re
import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files

from bot.game.typed import fold
from bot.services.accounts import cldr_names

# These names win over the time zone database. Its `EST`, for example, has no summer time, but
# people say EST all year. An abbreviation with several meanings, such as CST or IST, has its
# commonest one.
_EVERYDAY_NAMES = {
    "UTC": "z, coordinated universal",
    "GMT": "greenwich mean",
    "America/St_Johns": "nst, ndt, newfoundland",
    "America/Halifax": "ast, adt, atlantic",
    "America/New_York": "est, edt, et, eastern",
    "America/Chicago": "cst, cdt, ct, central",
    "America/Denver": "mst, mdt, mt, mountain",
    "America/Los_Angeles": "pst, pdt, pt, pacific",
    "America/Anchorage": "akst, akdt",
    "Pacific/Honolulu": "hst",
    "America/Sao_Paulo": "brt",
    "America/Argentina/Buenos_Aires": "art",
    "Europe/London": "bst, british, uk, united kingdom, great britain, england, scotland, wales",
    "Europe/Lisbon": "wet, west, western european",
    "Europe/Paris": "cet, cest, mez, mesz, central european",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Amsterdam": "holland",
    "Europe/Prague": "czechia, czech republic",
    "Europe/Moscow": "msk, мск",
    "Africa/Lagos": "wat",
    "Africa/Maputo": "cat",
    "Africa/Nairobi": "eat",
    "Africa/Johannesburg": "sast",
    "Asia/Dubai": "gst, uae",
    "Asia/Karachi": "pkt",
    "Asia/Kolkata": "ist",
    "Asia/Bangkok": "ict",
    "Asia/Jakarta": "wib",
    "Asia/Singapore": "sgt",
    "Asia/Kuala_Lumpur": "myt",
    "Asia/Manila": "pht",
    "Asia/Hong_Kong": "hkt",
    "Asia/Seoul": "kst, korea, south korea",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Sydney": "aest, aedt, aet",
    "Pacific/Auckland": "nzst, nzdt, nzt",
}
_OTHER_COUNTRY_NAMES = {"US": ("us", "usa", "america", "eeuu", "eua", "сша", "abd")}

# Most people in each of these countries keep one time, and mean that one by the country's name.
# The United States, Canada, Australia and Indonesia have no such zone.
_MAIN_ZONES = {
    "BR": "America/Sao_Paulo",
    "CL": "America/Santiago",
    "CN": "Asia/Shanghai",
    "EC": "America/Guayaquil",
    "ES": "Europe/Madrid",
    "MX": "America/Mexico_City",
    "NZ": "Pacific/Auckland",
    "PT": "Europe/Lisbon",
    "RU": "Europe/Moscow",
    "UA": "Europe/Kyiv",
}
# Unicode does not count the marks on these letters as accents.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "\N{LATIN SMALL LETTER DOTLESS I}": "i", "ø": "o"})


def search_key(name: str) -> str:
    """Drop the differences of case, accent and spacing, so that `São Paulo` matches `Sao_Paulo`."""
    plain = fold(name).translate(_PLAIN_LETTERS).replace("&", "and")
    return re.sub(r"[^\w/+-]|_|-(?![0-9])", "", plain)


@cache
def everyday() -> dict[str, str]:
    return {
        search_key(name): zone
        for zone, names in _EVERYDAY_NAMES.items()
        for name in names.split(",")
    }


@cache
def official() -> dict[str, str]:
    names = (files("tzdata") / "zones").read_text(encoding="utf-8").split()
    return {search_key(name): name for name in sorted(names) if name != "Factory"}


@cache
def cities() -> dict[str, list[str]]:
    """Where names clash, our own table comes first, then a zone's own name, and then CLDR."""
    found = defaultdict(list)
    for key, zone in official().items():
        if "/" in zone and not zone.startswith("Etc/"):
            found[key.rpartition("/")[2]].append(zone)
    listed = [zone for zones in _zones_by_country().values() for zone in zones]
    translated = defaultdict(list)
    for name, zone in dict.fromkeys(cldr_names.cities(listed)):
        translated[search_key(name)].append(zone)
    return dict(translated) | dict(found) | _own_places("cities")


@cache
def regions() -> dict[str, list[str]]:
    return _own_places("regions")


@cache
def countries() -> dict[str, list[str]]:
    """Each country has all its zones."""
    return {key: _zones_by_country()[code] for key, code in _country_codes().items()}


def main_zone(country: str) -> str | None:
    """Return the zone that people mean by the name of a country that has several."""
    return _MAIN_ZONES.get(_country_codes().get(country, ""))


@cache
def _country_codes() -> dict[str, str]:
    names = [(name, code) for code, name in _table("iso3166.tab")]
    names += [(name, code) for code, others in _OTHER_COUNTRY_NAMES.items() for name in others]
    codes: dict[str, str] = {}
    # Granada is Spanish for Grenada, but far more people mean the city.
    own_cities = _own_places("cities")
    for name, code in (*names, *cldr_names.countries()):
        if code in _zones_by_country() and search_key(name) not in own_cities:
            codes.setdefault(search_key(name), code)
    return codes


@cache
def _zones_by_country() -> dict[str, list[str]]:
    zones = defaultdict(list)
    for code, _, zone, *_ in _table("zone.tab"):
        zones[code].append(zone)
    return dict(zones)


def _own_places(kind: str) -> dict[str, list[str]]:
    text = (files("bot.services.accounts") / "places.toml").read_text(encoding="utf-8")
    places = tomllib.loads(text)[kind]
    return {search_key(name): [zone] for zone, names in places.items() for name in names.split(",")}


def _table(name: str) -> list[list[str]]:
    text = (files("tzdata") / "zoneinfo" / name).read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines() if line and not line.startswith("#")]
