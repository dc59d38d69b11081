"""Reading and completing time zones, as people type them."""

import re
from datetime import timedelta

from bot.game import days
from bot.game.errors import Refusal
from bot.game.messages import N_
from bot.game.typed import MAX_TYPED, fold
from bot.services.accounts import zone_names

MAX_COMPLETIONS = 25

_COMMON = (
    *("UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York"),
    *("America/Sao_Paulo", "Europe/London", "Europe/Paris", "Africa/Lagos", "Asia/Kolkata"),
    *("Asia/Manila", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland"),
)
_DASHES = str.maketrans(dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}", "-"))
_OFFSET = re.compile(r"\(?(?:utc|gmt)?([+-])([0-9]{1,2}?)(?:[:.,h]?([0-9]{2})|[.,]([05]))?h?\)?")
# People write the part after the hours as minutes (5:30) or as a decimal (5.5).
_MINUTES = {"0": 0, "00": 0, "5": 30, "30": 30, "45": 45, "75": 45}
_ZONE_IN_BRACKETS = re.compile(r"\((\w+/[^()]+)\)\s*$")
_TIME_SUFFIX = re.compile(r"(?:standard|daylight|summer)?time(?:zone)?$")
_UNKNOWN = N_(
    "I don't know that time zone. Pick one from the list, or type a city such as `London`, "
    "a country, or an offset such as `UTC+9`."
)


def read_zone(text: str) -> str:
    """Return the zone meant by `Europe/London`, `Wien`, `Paris, France`, `BST` or `GMT+1`."""
    found = _zones_meant(text)
    if not found:
        raise Refusal(_UNKNOWN)
    if len({_winter_and_summer_offsets(zone) for zone in found}) > 1:
        raise Refusal(
            "That could be more than one time zone. Pick yours from the list, "
            "or type the nearest large city."
        )
    return found[0]


def complete(text: str) -> list[str]:
    """Suggest the zones that the text names, then those whose names begin with it or contain it."""
    if len(text) > MAX_TYPED:
        return []
    try:
        found = _zones_meant(text)
    except Refusal:
        return []
    wanted = zone_names.search_key(text)
    if not wanted:
        return list(_COMMON)
    for places in (zone_names.cities(), zone_names.countries(), zone_names.regions()):
        found += [zone for key in places if key.startswith(wanted) for zone in places[key]]
    found += [zone for key, zone in zone_names.everyday().items() if key.startswith(wanted)]
    found += [zone for key, zone in zone_names.official().items() if wanted in key]
    # Etc/GMT+9 is nine hours behind UTC, which is the opposite of what it seems to say.
    offered = [zone for zone in dict.fromkeys(found) if not zone.startswith("Etc/")]
    return offered[:MAX_COMPLETIONS]


def display_name(zone: str) -> str:
    """Write `Etc/GMT+9` as `UTC-9`, which is what it means. Other names stay as they are."""
    if zone.startswith(("Etc/GMT+", "Etc/GMT-")):
        return days.offset_zone(-60 * int(zone.removeprefix("Etc/GMT")))
    return zone


def _zones_meant(text: str) -> list[str]:
    if len(text) > MAX_TYPED:
        return []
    if offset := _read_offset(text):
        return [offset]
    if bracketed := _ZONE_IN_BRACKETS.search(text):
        return _zones_named(bracketed[1])
    if found := _zones_named(text):
        return found
    city, _, area = text.rpartition(",")
    return _zones_of_city(city, area) if city else []


def _zones_of_city(text: str, area: str) -> list[str]:
    """Read `Perth, Australia` as its city, and `Perth, Scotland` as its area."""
    key = zone_names.search_key(area)
    in_area = [*zone_names.countries().get(key, []), *zone_names.regions().get(key, [])]
    in_area = in_area or _zones_named(area)
    clocks = {_winter_and_summer_offsets(zone) for zone in in_area}
    names = (zone_names.search_key(part) for part in reversed(text.split(",")))
    places = zone_names.cities() | zone_names.regions()
    known = (zone for name in names for zone in places.get(name, []))
    fitting = [zone for zone in known if _winter_and_summer_offsets(zone) in clocks]
    return fitting[:1] or in_area


def _zones_named(text: str) -> list[str]:
    key = _TIME_SUFFIX.sub("", zone_names.search_key(text))
    if zone := zone_names.everyday().get(key) or zone_names.official().get(key):
        return [zone]
    if zone := zone_names.main_zone(key):
        return [zone]
    tables = (zone_names.countries(), zone_names.regions(), zone_names.cities())
    return list(next((table[key] for table in tables if key in table), []))


def _read_offset(text: str) -> str | None:
    match = _OFFSET.fullmatch("".join(fold(text).translate(_DASHES).split()))
    if match is None:
        return None
    sign, hours, minutes = match[1], int(match[2]), _MINUTES.get(match[3] or match[4] or "0")
    if minutes is None or hours * 60 + minutes > (14 if sign == "+" else 12) * 60:
        raise Refusal(
            "No time zone has that offset. Offsets run from `UTC-12` to `UTC+14`, "
            "and may end in `:30` or `:45`."
        )
    return days.offset_zone((hours * 60 + minutes) * (1 if sign == "+" else -1))


def _winter_and_summer_offsets(zone: str) -> tuple[timedelta | None, ...]:
    january = days.moment_of(days.FIRST_DAILY)
    return tuple(
        days.local_time(at, zone).utcoffset() for at in (january, january + 182 * days.DAY)
    )
