"""A server's leaderboards."""

from bisect import bisect_left
from dataclasses import dataclass

from bot.game import days
from bot.game.days import Period
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.paging import page_of
from bot.services.play.boards import UNKNOWN_NAME
from bot.storage.queries import credits, servers
from bot.storage.queries.credits import LeaderboardKind, Total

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


def leaderboard(
    tx: Transaction,
    actor: Actor,
    kind: LeaderboardKind,
    period: Period,
    page: int,
    departed: frozenset[int] = frozenset(),
) -> Leaderboard:
    """Rank the server's players, except for those who have `departed`. Their scores are kept."""
    server_id = actor.place.server_id
    if server_id is None:
        raise NotAllowed("Leaderboards belong to servers. `/stats` shows your own figures.")
    zone = servers.load(tx.db, server_id).zone
    first_day = period.first_day(days.local_date(tx.now, zone))
    by_date = kind in (LeaderboardKind.DAILY, LeaderboardKind.WORDLE)
    since = days.moment_of(first_day, "UTC" if by_date else zone) if first_day else 0
    everyone = credits.totals(tx.db, server_id, kind, since)
    departed -= {actor.id}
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


def _players_around(totals: list[Total], index: int) -> tuple[int, ...]:
    start = max(0, min(index - MEMBERS_A_LOOKUP // 2, len(totals) - MEMBERS_A_LOOKUP))
    return tuple(total.player_id for total in totals[start : start + MEMBERS_A_LOOKUP])
