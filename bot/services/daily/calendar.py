"""A player's own calendar: their time zone, which daily is today's, and their streak."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.game import days
from bot.game.days import Streak
from bot.services.context import Transaction
from bot.storage.queries import games, players, results
from bot.storage.queries.players import Preferences
from bot.storage.queries.results import Score

ZONE_DELAY = days.DAY


@dataclass(frozen=True)
class DailyStatus:
    today: int
    next_at: float
    begun: frozenset[int]
    scores: dict[int, Score]
    """Of the dailies finished on their day."""
    streak: Streak


def daily_status(tx: Transaction, player_id: int) -> DailyStatus:
    chosen = players.preferences(tx.db, player_id)
    begun, unfinished = games.dailies_begun(tx.db, player_id)
    today = _today(chosen, begun, tx.now)
    scores = results.dailies(tx.db, player_id)
    won = {number for number, score in scores.items() if score.points}
    lost_today = today in scores and not scores[today].won_in
    streak = days.streak(won, today, unfinished if lost_today else unfinished | {today})
    next_at = max(tx.now, _start_of(today + 1, chosen, tx.now))
    return DailyStatus(today, next_at, frozenset(begun), scores, streak)


def zone_in_force(chosen: Preferences, now: float) -> str:
    return (chosen.zone if now >= chosen.zone_from else chosen.former_zone) or "UTC"


def with_zone(chosen: Preferences, zone: str, now: float) -> Preferences:
    """The first zone holds at once. A change waits, so that it cannot stretch a day at will."""
    if zone == chosen.zone:
        return chosen
    return replace(
        chosen,
        zone=zone,
        former_zone=zone_in_force(chosen, now),
        zone_from=now if chosen.zone is None else now + ZONE_DELAY,
        reached=_earliest_daily(chosen, now),
    )


def _earliest_daily(chosen: Preferences, now: float) -> int:
    """The daily that had come, in the zone left behind, when the zone last changed."""
    if chosen.former_zone is None or now < chosen.zone_from:
        return chosen.reached
    return max(chosen.reached, days.daily_on(days.local_date(chosen.zone_from, chosen.former_zone)))


def _today(chosen: Preferences, begun: Collection[int], now: float) -> int:
    today = max(1, days.daily_on(days.local_date(now, zone_in_force(chosen, now))), *begun)
    if not begun or today in begun:
        return today
    reached = _earliest_daily(chosen, now)
    # Moving east must not skip a day that a streak needs, while the old zone still has that day.
    still = days.daily_on(days.local_date(now, chosen.former_zone or "UTC"))
    if reached == still == max(begun) + 1:
        return reached
    # Moving west turns the date back, but must not bring back a day that was missed.
    return max(today, reached)


def _start_of(number: int, chosen: Preferences, now: float) -> float:
    day = days.date_of(number)
    midnight = days.moment_of(day, zone_in_force(chosen, now))
    if now < chosen.zone_from < midnight:
        return max(chosen.zone_from, days.moment_of(day, chosen.zone or "UTC"))
    return midnight
