"""A server's leaderboards."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import date, timedelta

from bot.game import days
from bot.game.days import Period
from bot.game.errors import NextStep
from bot.model.players import UNKNOWN_NAME
from bot.model.scores import LEADERBOARDS, LeaderboardKind, LeaderboardTraits, Total
from bot.services.context import Actor, Transaction
from bot.services.daily import streaks
from bot.services.errors import NotAllowed
from bot.services.paging import page_of
from bot.storage.queries import bans, credits, servers

_WITH_POINTS = [kind for kind, traits in LEADERBOARDS.items() if not traits.ranks_streaks]
RANKS_A_PAGE = 10
MEMBERS_A_LOOKUP = 100
"""The most members that Discord looks up in one request."""


@dataclass(frozen=True)
class Rank:
    rank: int
    name: str
    total: Total


@dataclass(frozen=True)
class Leaderboard:
    kind: LeaderboardKind
    period: Period
    ranks: tuple[Rank, ...]
    own: Rank | None
    page: int
    pages: int
    players: int
    to_look_up: tuple[int, ...] = ()
    """The players on and around this page, whose leaving or return would change it."""

    @property
    def traits(self) -> LeaderboardTraits:
        return LEADERBOARDS[self.kind]


def leaderboard(
    tx: Transaction,
    actor: Actor,
    kind: LeaderboardKind | None,
    period: Period | None,
    page: int,
    departed: frozenset[int] = frozenset(),
) -> Leaderboard:
    """Rank the server's players, except for those who have `departed`. Their scores are kept.

    Where `kind` or `period` is missing, this picks the first likely board that has players.
    """
    server_id = actor.place.server_id
    if server_id is None:
        raise NotAllowed("Leaderboards belong to servers.", next_step=NextStep.SEE_STATS)
    departed -= {actor.id}
    kind, period, everyone = _first_with_players(tx, server_id, _likely(kind, period), departed)
    totals = [total for total in everyone if total.player_id not in departed]
    shown, page, pages = page_of(totals, page, RANKS_A_PAGE)
    own = next((total for total in totals if total.player_id == actor.id), None)
    names = credits.names(tx.db, server_id, [actor.id, *(total.player_id for total in shown)])

    def ranked(total: Total) -> Rank:
        ahead = bisect_left(totals, -total.points, key=lambda other: -other.points)
        return Rank(ahead + 1, names[total.player_id] or UNKNOWN_NAME, total)

    ranks = tuple(map(ranked, shown))
    nearby = _players_around(everyone, everyone.index(shown[-1]) if shown else 0)
    return Leaderboard(kind, period, ranks, own and ranked(own), page, pages, len(totals), nearby)


def standings(
    tx: Transaction, server_id: int, kind: LeaderboardKind, period: Period
) -> list[Total]:
    """Return everyone's total on one board, best first. On the streak board, points are days."""
    totals = _totals(tx, server_id, kind, period)
    banned = bans.banned_among(tx.db, server_id, (total.player_id for total in totals))
    return [total for total in totals if total.player_id not in banned]


def _totals(tx: Transaction, server_id: int, kind: LeaderboardKind, period: Period) -> list[Total]:
    if LEADERBOARDS[kind].ranks_streaks:
        lengths = streaks.in_server(tx, server_id).items()
        totals = (Total(player_id, length, length, length) for player_id, length in lengths)
        return sorted(totals, key=lambda each: -each.points)
    zone = servers.load(tx.db, server_id).zone
    today = days.local_date(tx.now, zone)
    first_day, day_after = period.first_day(today), period.day_after(today)
    if LEADERBOARDS[kind].dated_by_puzzle:
        # Such credits are stored at midnight UTC.
        zone = "UTC"
        # A player in the east may already have a result that belongs to the next period.
        day_after = day_after or _start_of_next(period, today)
    start = days.moment_of(first_day, zone) if first_day else 0
    if day_after is None:
        return credits.totals(tx.db, server_id, kind, start)
    return credits.totals_between(tx.db, server_id, kind, start, days.moment_of(day_after, zone))


def _start_of_next(period: Period, today: date) -> date | None:
    first_day = period.first_day(today)
    longest = timedelta(days=7 if period is Period.WEEK else 31)
    return period.first_day(first_day + longest) if first_day else None


def _likely(
    kind: LeaderboardKind | None, period: Period | None
) -> list[tuple[LeaderboardKind, Period]]:
    """The daily comes first in a week or a month, because it usually decides them."""
    if kind is not None:
        return [(kind, period or Period.ALL)]
    daily = [] if period is Period.ALL else [(LeaderboardKind.DAILY, period or Period.WEEK)]
    return daily + [(each, period or Period.ALL) for each in _WITH_POINTS]


def _first_with_players(
    tx: Transaction,
    server_id: int,
    boards: list[tuple[LeaderboardKind, Period]],
    departed: frozenset[int],
) -> tuple[LeaderboardKind, Period, list[Total]]:
    for kind, period in boards:
        totals = standings(tx, server_id, kind, period)
        if any(total.player_id not in departed for total in totals):
            return kind, period, totals
    kind, period = boards[0]
    return kind, period, standings(tx, server_id, kind, period)


def _players_around(totals: list[Total], index: int) -> tuple[int, ...]:
    start = max(0, min(index - MEMBERS_A_LOOKUP // 2, len(totals) - MEMBERS_A_LOOKUP))
    return tuple(total.player_id for total in totals[start : start + MEMBERS_A_LOOKUP])
