"""Reading and completing the names of time zones, as people type them."""

import re
from functools import cache
from importlib.resources import files

from bot.game.errors import Refusal
from bot.game.typed import fold

_COMMON = (
    *("UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York"),
    *("America/Sao_Paulo", "Europe/London", "Europe/Paris", "Africa/Lagos", "Asia/Kolkata"),
    *("Asia/Manila", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland"),
)


def _key(name: str) -> str:
    return re.sub(r"[\s_]", "", fold(name))


@cache
def _zones() -> dict[str, str]:
    names = (files("tzdata") / "zones").read_text(encoding="utf-8").split()
    return {_key(name): name for name in sorted(names) if name != "Factory"}


def complete(text: str) -> list[str]:
    wanted = _key(text)
    if not wanted:
        return list(_COMMON)
    found = [(key, name) for key, name in _zones().items() if wanted in key]
    found.sort(key=lambda pair: not pair[0].rpartition("/")[2].startswith(wanted))
    return [name for _, name in found[:25]]


def read_zone(text: str) -> str:
    """`Europe/London`, `europe/london` and `London` are the same zone."""
    wanted = _key(text)
    if wanted in _zones():
        return _zones()[wanted]
    # Etc/GMT+2 is two hours behind UTC, but someone who types GMT+2 means two hours ahead.
    cities = [
        name for key, name in _zones().items() if key.endswith(f"/{wanted}") and "Etc/" not in name
    ]
    if len(cities) == 1:
        return cities[0]
    if cities:
        raise Refusal(f"That could be {' or '.join(f'`{name}`' for name in cities)}. Which one?")
    raise Refusal("I don't know that time zone. Pick one from the list, such as `Europe/London`.")
