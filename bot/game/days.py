"""Calendar arithmetic for daily numbers, time zones, leaderboard periods and streaks.

A moment is a number of seconds since the Unix epoch. A zone is a name from the time zone database,
such as `Asia/Tokyo`, or a fixed offset, such as `UTC+5:30`.
"""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from enum import StrEnum
from typing import NamedTuple
from zoneinfo import ZoneInfo

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
FIRST_DAILY = date(2026, 1, 1)
EASTMOST_ZONE, WESTMOST_ZONE = "UTC+14", "UTC-12"
"""Each date begins first in the one, and ends last in the other."""


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"
    LAST_WEEK = "last-week"
    LAST_MONTH = "last-month"

    @property
    def is_over(self) -> bool:
        return self in (Period.LAST_WEEK, Period.LAST_MONTH)

    def day_after(self, today: date) -> date | None:
        """Return the first day after the period, or None if it has not ended."""
        following = {Period.LAST_WEEK: Period.WEEK, Period.LAST_MONTH: Period.MONTH}.get(self)
        return following.first_day(today) if following else None

    def first_day(self, today: date) -> date | None:
        if end := self.day_after(today):
            ordinary = Period.WEEK if self is Period.LAST_WEEK else Period.MONTH
            return ordinary.first_day(end - timedelta(days=1))
        if self is Period.WEEK:
            return today - timedelta(days=today.weekday())
        return today.replace(day=1) if self is Period.MONTH else None


class Streak(NamedTuple):
    current: int
    best: int


def offset_zone(minutes_ahead: int) -> str:
    """Return the zone that is always this far ahead of UTC, such as `UTC-3` or `UTC+5:30`."""
    if not minutes_ahead:
        return "UTC"
    hours, minutes = divmod(abs(minutes_ahead), 60)
    name = f"UTC{'+' if minutes_ahead > 0 else '-'}{hours}"
    return f"{name}:{minutes:02}" if minutes else name


def _tzinfo(zone: str) -> tzinfo:
    if not zone.startswith(("UTC+", "UTC-")):
        return ZoneInfo(zone)
    hours, _, minutes = zone[len("UTC+") :].partition(":")
    offset = timedelta(hours=int(hours), minutes=int(minutes or 0))
    return timezone(offset if zone.startswith("UTC+") else -offset)


def local_time(moment: float, zone: str) -> datetime:
    return datetime.fromtimestamp(moment, _tzinfo(zone))


def local_date(moment: float, zone: str) -> date:
    return local_time(moment, zone).date()


def moment_of(day: date, zone: str = "UTC", hour: int = 0) -> float:
    return datetime.combine(day, time(hour), _tzinfo(zone)).timestamp()


def daily_on(day: date) -> int:
    """Return the number of the daily puzzle for this date. The first is number 1."""
    return (day - FIRST_DAILY).days + 1


def daily_at(moment: float, zone: str) -> int:
    """Return the number of the daily for the date that it is in this zone."""
    return daily_on(local_date(moment, zone))


def date_of(daily: int) -> date:
    return FIRST_DAILY + timedelta(days=daily - 1)


def streak(won: Collection[int], today: int, undecided: Collection[int]) -> Streak:
    """Return the current and the longest run of consecutive days won.

    The `undecided` days can still be won, so they do not end the current run.
    """
    runs: dict[int, int] = {}
    for day in sorted(won):
        runs[day] = runs.get(day - 1, 0) + 1
    while today in undecided and today not in won:
        today -= 1
    return Streak(runs.get(today, 0), max(runs.values(), default=0))
