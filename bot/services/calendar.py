"""A player's own calendar: their time zone, which daily is today's, and their streak."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.game import days
from bot.game.days import Streak
from bot.model.players import Preferences
from bot.model.scores import Score
from bot.services.context import Transaction
from bot.storage.queries import begun_dailies, players, results

ZONE_DELAY = days.DAY
CORRECTION_WINDOW = days.HOUR
"""How long a player has to correct their first time zone without waiting for `ZONE_DELAY`."""


@dataclass(frozen=True)
class DailyStatus:
    today: int
    next_at: float
    """When the next daily opens for this player."""
    begun: frozenset[tuple[int, str]]
    """The number and language of each daily that the player has begun, past ones included."""
    scores: dict[int, Score]
    """The score of each daily that the player began on its own day and has finished, by number."""
    streak: Streak


def daily_status(tx: Transaction, player_id: int) -> DailyStatus:
    chosen = players.preferences(tx.db, player_id)
    begun = begun_dailies.of_player(tx.db, player_id)
    today = _today(chosen, {each.number for each in begun if each.on_its_day}, tx.now)
    unfinished = {each.number for each in begun if each.on_its_day and each.open}
    scores = results.dailies(tx.db, player_id)
    won = {number for number, score in scores.items() if score.points}
    lost_today = today in scores and not scores[today].points and today not in unfinished
    streak = days.streak(won, today, unfinished if lost_today else unfinished | {today})
    next_at = max(tx.now, _start_of(today + 1, chosen, tx.now))
    tried = frozenset((each.number, each.language) for each in begun)
    return DailyStatus(today, next_at, tried, scores, streak)


def zone_in_force(chosen: Preferences, now: float) -> str:
    # A change that is due much later than any delay allows was dated by a wrong clock.
    pending = now < chosen.zone_from < now + 2 * ZONE_DELAY
    return (chosen.former_zone if pending else chosen.zone) or "UTC"


def with_zone(chosen: Preferences, zone: str, now: float) -> Preferences:
    """Set a player's time zone.

    Their first zone takes effect at once. A later change takes 24 hours, so that nobody can make a
    day longer by changing zone.
    """
    if zone == chosen.zone:
        return chosen
    return replace(
        chosen,
        zone=zone,
        former_zone=zone_in_force(chosen, now),
        zone_from=now if chosen.zone is None else now + ZONE_DELAY,
        reached=_earliest_daily(chosen, now),
    )


def can_correct_zone(tx: Transaction, player_id: int, chosen: Preferences) -> bool:
    """Whether the player may replace their first zone, as if they had never chosen it.

    That cannot make a day longer, because they could have chosen the new zone to begin with. It is
    no longer possible once the first zone has given them a daily that UTC would not have.
    """
    is_first_zone = chosen.zone is not None and not chosen.reached
    if not (is_first_zone and chosen.zone_from <= tx.now < chosen.zone_from + CORRECTION_WINDOW):
        return False
    return all(
        each.number == days.daily_on(days.local_date(each.started_at, "UTC"))
        for each in begun_dailies.of_player(tx.db, player_id)
        if each.on_its_day and each.started_at >= chosen.zone_from
    )


def _earliest_daily(chosen: Preferences, now: float) -> int:
    """The newest daily that the player could open before they last changed time zone."""
    if chosen.former_zone is None or now < chosen.zone_from:
        return chosen.reached
    return max(chosen.reached, days.daily_on(days.local_date(chosen.zone_from, chosen.former_zone)))


def _today(chosen: Preferences, begun: Collection[int], now: float) -> int:
    """`begun` holds only dailies begun on their own day, so that past dailies change nothing."""
    # No zone is more than a day ahead of UTC, so a later daily was begun under a wrong clock.
    latest_anywhere = days.daily_on(days.local_date(now, "UTC")) + 1
    begun = [number for number in begun if number <= latest_anywhere]
    today = max(1, days.daily_on(days.local_date(now, zone_in_force(chosen, now))), *begun)
    if not begun or today in begun:
        return today
    reached = _earliest_daily(chosen, now)
    # Moving east can skip a date. While it is still that date in the old zone, the player gets its
    # daily first, so that their streak is not broken.
    in_old_zone = days.daily_on(days.local_date(now, chosen.former_zone or "UTC"))
    if reached == in_old_zone == max(begun) + 1:
        return reached
    # Moving west can turn the date back, but it must not bring back a daily that was missed.
    return reached if today < reached <= latest_anywhere else today


def _start_of(number: int, chosen: Preferences, now: float) -> float:
    day = days.date_of(number)
    midnight = days.moment_of(day, zone_in_force(chosen, now))
    if now < chosen.zone_from < midnight:
        return max(chosen.zone_from, days.moment_of(day, chosen.zone or "UTC"))
    return midnight
