"""A player's own calendar: their time zone, which daily is today's, and their streak."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game import days
from bot.game.days import Streak
from bot.model.players import Preferences
from bot.model.scores import Score
from bot.services.context import Transaction
from bot.storage.queries import begun_dailies, players, results
from bot.storage.queries.begun_dailies import BegunDaily

ZONE_DELAY = days.DAY
CORRECTION_WINDOW = days.HOUR
"""How long a player has to correct their first time zone without waiting for `ZONE_DELAY`."""


@dataclass(frozen=True)
class DailyStatus:
    today: int
    """The daily that the player gets now. It is before `local_day` while they are catching up."""
    local_day: int
    """The number of the date in the player's time zone."""
    closes_at: float
    """When the player can no longer begin `today`."""
    next_at: float
    """When the next daily opens for this player."""
    begun: frozenset[tuple[int, str]]
    """The number and language of each daily that the player has begun, past ones included."""
    scores: dict[int, Score]
    """The score of each daily that the player began on its own day and has finished, by number."""
    streak: Streak
    has_own_zone: bool


def daily_status(tx: Transaction, player_id: int) -> DailyStatus:
    chosen = players.preferences(tx.db, player_id)
    begun = begun_dailies.of_player(tx.db, player_id)
    today = _today(chosen, [each for each in begun if each.on_its_day], tx.now)
    unfinished = {each.number for each in begun if each.on_its_day and each.open}
    scores = results.dailies(tx.db, player_id)
    won = {number for number, score in scores.items() if score.points}
    lost_today = today in scores and not scores[today].points and today not in unfinished
    streak = days.streak(won, today, unfinished if lost_today else unfinished | {today})
    next_at = max(tx.now, _start_of(today + 1, chosen, tx.now))
    tried = frozenset((each.number, each.language) for each in begun)
    local_day = days.daily_at(tx.now, zone_in_force(chosen, tx.now))
    closes_at = next_at if today >= local_day else _end_of_catching_up(chosen, today, tx.now)
    return DailyStatus(
        today, local_day, closes_at, next_at, tried, scores, streak, has_own_zone=bool(chosen.zone)
    )


def zone_in_force(chosen: Preferences, now: float) -> str:
    """Return the player's own time zone, or else the one that they borrowed, or else UTC."""
    pending = now < chosen.zone_from
    return (chosen.former_zone if pending else chosen.zone) or chosen.borrowed_zone or "UTC"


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
    no longer possible once the first zone has given them a different daily from their former one.
    """
    is_first_zone = chosen.zone is not None and not chosen.reached
    if not (is_first_zone and chosen.zone_from <= tx.now < chosen.zone_from + CORRECTION_WINDOW):
        return False
    return all(
        each.number == days.daily_at(each.started_at, chosen.former_zone or "UTC")
        for each in begun_dailies.of_player(tx.db, player_id)
        if each.on_its_day and each.started_at >= chosen.zone_from
    )


def _earliest_daily(chosen: Preferences, now: float) -> int:
    """The newest daily that the player could open before they last changed time zone."""
    if chosen.former_zone is None or now < chosen.zone_from:
        return chosen.reached
    return max(chosen.reached, days.daily_at(chosen.zone_from, chosen.former_zone))


def _today(chosen: Preferences, begun: Sequence[BegunDaily], now: float) -> int:
    """`begun` holds only dailies begun on their own day, so that past dailies change nothing.

    The result is never before the newest of them, so nobody gets a second try.
    """
    zone = zone_in_force(chosen, now)
    today = max(1, days.daily_at(now, zone))
    last = max(begun, default=None)
    if last is None:
        return today
    is_catching_up = last.open and days.daily_at(last.started_at, zone) == today
    if last.number >= today or is_catching_up:
        return last.number
    if _can_catch_up(chosen, last, now):
        return last.number + 1
    reached = _earliest_daily(chosen, now)
    # Moving east can skip a date. While it is still that date in the old zone, the player gets its
    # daily first, so that their streak is not broken.
    if reached == days.daily_at(now, chosen.former_zone or "UTC") == last.number + 1:
        return reached
    # Moving west can turn the date back, but it must not bring back a daily that was missed.
    return max(reached, today)


def _can_catch_up(chosen: Preferences, last: BegunDaily, now: float) -> bool:
    """Whether the player gets the daily after `last`, even if its date has passed for them."""
    missed = last.number + 1
    is_today_somewhere = missed >= days.daily_at(now, days.WESTMOST_ZONE)
    if chosen.zone is None:
        return is_today_somewhere
    is_first_zone = not chosen.reached
    # Choosing a zone must not take away a daily that the player could catch up on until then.
    day_of_choice = max(days.daily_at(chosen.zone_from, chosen.zone), _earliest_daily(chosen, now))
    if is_first_zone and is_today_somewhere and missed < day_of_choice:
        return True
    # A player in Tokyo who had no zone on Tuesday morning got Monday's daily. They have missed no
    # day, so they get Tuesday's on Wednesday, and so on until they play two in one day.
    zone_then = chosen.zone if is_first_zone else zone_in_force(chosen, last.started_at)
    played_on = days.daily_at(last.started_at, zone_then)
    return played_on >= max(missed, days.daily_at(now, zone_in_force(chosen, now)) - 1)


def _end_of_catching_up(chosen: Preferences, number: int, now: float) -> float:
    if chosen.zone is None:
        return days.moment_of(days.date_of(number + 1), days.WESTMOST_ZONE)
    return _start_of(days.daily_at(now, zone_in_force(chosen, now)) + 1, chosen, now)


def _start_of(number: int, chosen: Preferences, now: float) -> float:
    day = days.date_of(number)
    midnight = days.moment_of(day, zone_in_force(chosen, now))
    if now < chosen.zone_from < midnight:
        return max(chosen.zone_from, days.moment_of(day, chosen.zone or "UTC"))
    return midnight
