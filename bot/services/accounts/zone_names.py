"""The names that people use for time zones: abbreviations, countries and cities."""

import re
from collections import defaultdict
from functools import cache
from importlib.resources import files

from bot.game.typed import fold

# These names win over the time zone database. Its `EST`, for example, has no summer time, but
# people say EST all year. An abbreviation with several meanings, such as CST or IST, has its
# commonest one.
_EVERYDAY_NAMES = {
    "UTC": "z, coordinated universal",
    "GMT": "greenwich mean",
    "America/St_Johns": "nst, ndt, newfoundland",
    "America/Halifax": "ast, adt, atlantic",
    "America/New_York": "est, edt, et, eastern, nyc, boston, miami, atlanta, washington dc",
    "America/Chicago": "cst, cdt, ct, central, dallas, houston",
    "America/Denver": "mst, mdt, mt, mountain",
    "America/Los_Angeles": "pst, pdt, pt, pacific, california, san francisco, seattle",
    "America/Anchorage": "akst, akdt",
    "Pacific/Honolulu": "hst",
    "America/Sao_Paulo": "brt, brasilia, rio de janeiro",
    "America/Argentina/Buenos_Aires": "art",
    "America/Santiago": "chile",
    "America/Guayaquil": "ecuador",
    "Europe/London": "bst, british, uk, united kingdom, great britain, england, scotland, wales",
    "Europe/Lisbon": "wet, west, western european",
    "Europe/Paris": "cet, cest, central european",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Amsterdam": "holland",
    "Europe/Prague": "czechia, czech republic",
    "Europe/Madrid": "spain",
    "Europe/Kyiv": "ukraine",
    "Europe/Moscow": "msk",
    "Africa/Lagos": "wat",
    "Africa/Maputo": "cat",
    "Africa/Nairobi": "eat",
    "Africa/Johannesburg": "sast, cape town",
    "Asia/Dubai": "gst, uae",
    "Asia/Karachi": "pkt",
    "Asia/Kolkata": "ist, delhi, new delhi, mumbai, bangalore, bengaluru",
    "Asia/Bangkok": "ict",
    "Asia/Jakarta": "wib",
    "Asia/Singapore": "sgt",
    "Asia/Kuala_Lumpur": "myt",
    "Asia/Manila": "pht",
    "Asia/Hong_Kong": "hkt",
    "Asia/Shanghai": "china, beijing",
    "Asia/Seoul": "kst, korea, south korea",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Sydney": "aest, aedt, aet",
    "Pacific/Auckland": "nzst, nzdt, nzt, new zealand, wellington",
}
_OTHER_COUNTRY_NAMES = {"US": ("us", "usa", "america")}


def search_key(name: str) -> str:
    """Drop the differences of case, accent and spacing, so that `São Paulo` matches `Sao_Paulo`."""
    return re.sub(r"[^\w/+-]|_", "", fold(name).replace("&", "and"))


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
    found = defaultdict(list)
    for key, zone in official().items():
        if "/" in zone and not zone.startswith("Etc/"):
            found[key.rpartition("/")[2]].append(zone)
    return dict(found)


@cache
def countries() -> dict[str, list[str]]:
    zones = defaultdict(list)
    for code, _, zone, *_ in _table("zone.tab"):
        zones[code].append(zone)
    return {
        search_key(name): zones[code]
        for code, listed_name in _table("iso3166.tab")
        for name in (listed_name, *_OTHER_COUNTRY_NAMES.get(code, ()))
        if code in zones
    }


def _table(name: str) -> list[list[str]]:
    text = (files("tzdata") / "zoneinfo" / name).read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines() if line and not line.startswith("#")]
