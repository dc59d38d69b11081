"""Time zones as people type them."""

from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game import days
from bot.game.errors import Refusal
from bot.game.typed import MAX_TYPED
from bot.services.accounts import zone_names, zones

TYPED = {
    "UTC+9": ["GMT+9", "utc +9", "+9", "+09:00", "+0900", "(UTC+09:00)", "\uff27MT\uff0b9"],
    "UTC-3": ["UTC-3", "gmt - 3", "UTC\N{MINUS SIGN}3", "-3h"],
    "UTC+5:30": ["+5:30", "GMT+5.5", "UTC+530", "+0530", "+5.30"],
    "UTC+5:45": ["+5:45", "UTC+5.75"],
    "UTC-9:30": ["-9:30"],
    "UTC+14": ["+14"],
    "UTC": ["utc", "GMT+0", "-00:00"],
    "America/New_York": [
        "EST",
        "edt",
        "E.S.T.",
        "Eastern Standard Time",
        "new york time",
        "Atlanta, Georgia",
    ],
    "America/Los_Angeles": ["PST", "Pacific Time"],
    "America/Sao_Paulo": ["São Paulo", "Brasil", "Brazil", "Бразилия"],
    "America/Argentina/Buenos_Aires": ["Argentina", "Buenos Aires"],
    "Asia/Kolkata": ["India", "IST", "India Standard Time", "Mumbai", "Калькутта"],
    "Europe/Berlin": ["Germany", "Munich", "München", "Deutschland", "Niemcy", "Ulm, Germany"],
    "Europe/Madrid": ["Barcelona", "Granada", "España", "Spanien"],
    "Europe/Paris": ["Paris, France", "Parigi", "Париж, Франция"],
    "Europe/Vienna": ["Wien", "Wiedeń", "Viyana", "Wenen"],
    "Europe/Moscow": ["Москва", "Россия", "санкт петербург", "Moskau"],
    "Europe/Warsaw": ["Lodz", "Warszawa"],
    "Europe/Istanbul": ["Türkiye", "\u0130zmir"],
    "America/Chicago": ["Paris, Texas", "Paris, Texas, USA"],
    "America/Caracas": ["Valencia, Venezuela"],
    "America/Manaus": ["Manaus, Brasil"],
    "Australia/Perth": ["Perth, Australia"],
    "Europe/London": ["UK", "BST", "europe/london", "Perth, Scotland", "Londres"],
    "America/Port_of_Spain": ["Trinidad and Tobago"],
    "Etc/GMT+9": ["Etc/GMT+9"],
}
PIECES = ["UTC", "gmt", "Etc/", "+", "-", ":", ".", " ", "0", "1", "5", "30", "time", "India", "٣"]
ANY_TEXT = st.text(max_size=120) | st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@pytest.mark.parametrize(("zone", "texts"), TYPED.items())
def test_a_zone_is_read_however_it_is_typed(zone, texts):
    assert [zones.read_zone(text) for text in texts] == [zone] * len(texts)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[(text, "No time zone has that offset") for text in ("UTC+15", "-12:30", "+5:20")],
        *[
            (text, "more than one time zone")
            for text in ("USA", "Australia", "Canada", "Springfield, USA")
        ],
        *[(text, "don't know") for text in ("9", "time", "Factory", "", "Paris, Nowhere", ",")],
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        zones.read_zone(text)


def test_the_list_starts_with_the_zone_that_the_text_means():
    assert zones.complete("GMT+9") == ["UTC+9"]
    assert zones.complete("India")[0] == "Asia/Kolkata"
    assert zones.complete("EST")[0] == zones.complete("usa")[0] == "America/New_York"
    assert not [zone for zone in zones.complete("gmt") if zone.startswith("Etc/")]


def test_every_everyday_name_and_country_leads_to_real_zones():
    tables = (zone_names.countries(), zone_names.cities(), zone_names.regions())
    listed = {zone for table in tables for found in table.values() for zone in found}
    assert listed | set(zone_names.everyday().values()) <= set(zone_names.official().values())


@given(st.sampled_from([1, -1]), st.integers(0, 11), st.sampled_from([0, 30, 45]))
def test_an_offset_is_that_far_ahead_of_utc(sign, hours, minutes):
    ahead = sign * (hours * 60 + minutes)
    zone = zones.read_zone(days.offset_zone(ahead))
    assert days.local_time(0, zone).utcoffset() == timedelta(minutes=ahead)


@given(ANY_TEXT)
def test_any_text_gives_a_usable_zone_or_a_refusal(text):
    found = zones.complete(text)
    assert len(found) <= zones.MAX_COMPLETIONS
    with suppress(Refusal):
        found.append(zones.read_zone(text))
    for zone in found:
        assert days.local_date(days.DAY * 10, zones.read_zone(zone)).year == 1970


@given(ANY_TEXT.filter(bool))
def test_long_text_is_refused_before_any_of_it_is_read(text):
    """The work is bounded, because only text within the limit reaches a pattern or a table."""
    long_text = text * (MAX_TYPED + 1)
    with pytest.MonkeyPatch.context() as patch:
        for module in (zones, zone_names):
            patch.setattr(module, "fold", lambda _: pytest.fail("The text was read."))
        assert zones.complete(long_text) == []
        with pytest.raises(Refusal):
            zones.read_zone(long_text)
