"""The calendar: numbered days, local midnights, periods and streaks. Times are epoch seconds."""

from collections.abc import Collection
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple
from zoneinfo import ZoneInfo

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
FIRST_DAILY = date(2026, 1, 1)


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    def first_day(self, today: date) -> date | None:
        if self is Period.WEEK:
            return today - timedelta(days=today.weekday())
        return today.replace(day=1) if self is Period.MONTH else None


class Streak(NamedTuple):
    current: int
    best: int


def local_date(moment: float, zone: str) -> date:
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).date()


def moment_of(day: date, zone: str = "UTC", hour: int = 0) -> float:
    return datetime.combine(day, time(hour), ZoneInfo(zone)).timestamp()


def daily_on(day: date) -> int:
    return (day - FIRST_DAILY).days + 1


def date_of(daily: int) -> date:
    return FIRST_DAILY + timedelta(days=daily - 1)


def streak(won: Collection[int], today: int, undecided: Collection[int]) -> Streak:
    """Runs of days won. A day that can still be won does not end the current run."""
    runs: dict[int, int] = {}
    for day in sorted(won):
        runs[day] = runs.get(day - 1, 0) + 1
    while today in undecided and today not in won:
        today -= 1
    return Streak(runs.get(today, 0), max(runs.values(), default=0))
