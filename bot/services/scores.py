"""A player's figures, and a server's leaderboards."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.game import days
from bot.game.days import Period
from bot.game.play import points
from bot.game.rules import Rules
from bot.services import calendar
from bot.services.boards import NOBODY
from bot.services.calendar import Standing
from bot.services.context import Actor, Tx
from bot.services.paging import page_of
from bot.services.play import NotAllowed
from bot.storage import credits, players, results, servers
from bot.storage.credits import Ladder, Total
from bot.storage.results import Bucket

RANKS_A_PAGE = 10


@dataclass(frozen=True)
class Tally:
    played: int
    points: int
    spread: dict[int, int]
    """Wins, by the guesses that they took."""

    @property
    def won(self) -> int:
        return sum(self.spread.values())

    @property
    def win_rate(self) -> int:
        return round(100 * self.won / self.played) if self.played else 0


@dataclass(frozen=True)
class Stats:
    variants: dict[str, Tally]
    """By the name of the rules, for those that have been played."""
    wordle: Tally
    daily: Standing
    theme: str
    """The viewer's own."""

    @property
    def standard(self) -> Tally:
        return self.variants.get(Rules.name) or _tally(())

    @property
    def calendar(self) -> range:
        """The dailies of five whole weeks, Monday to Sunday, of which this is the last."""
        monday = self.daily.today - days.date_of(self.daily.today).weekday()
        return range(monday - 28, monday + 7)


@dataclass(frozen=True)
class Rank:
    rank: int
    name: str
    total: Total


@dataclass(frozen=True)
class Leaderboard:
    ladder: Ladder
    period: Period
    ranks: tuple[Rank, ...]
    own: Rank | None
    page: int
    pages: int
    players: int


def stats(tx: Tx, actor: Actor, player_id: int) -> Stats:
    buckets = results.buckets(tx.db, player_id)
    reported = Counter(each.won_in for each in results.pasted(tx.db, player_id))
    return Stats(
        variants={
            name: _tally(each for each in buckets if each.variant == name)
            for name in {each.variant for each in buckets}
        },
        wordle=_tally(
            Bucket(Ladder.WORDLE, won_in, count, count * points(won_in))
            for won_in, count in reported.items()
        ),
        daily=calendar.standing(tx, player_id),
        theme=players.theme(tx.db, actor.id),
    )


def leaderboard(tx: Tx, actor: Actor, ladder: Ladder, period: Period, page: int) -> Leaderboard:
    server_id = actor.place.server_id
    if server_id is None:
        raise NotAllowed("Leaderboards belong to servers. `/stats` shows your own figures.")
    zone = servers.load(tx.db, server_id).zone
    first_day = period.first_day(days.local_date(tx.now, zone))
    by_date = ladder in (Ladder.DAILY, Ladder.WORDLE)
    since = days.moment_of(first_day, "UTC" if by_date else zone) if first_day else 0
    totals = credits.totals(tx.db, server_id, ladder, since)
    shown, page, pages = page_of(totals, page, RANKS_A_PAGE)
    own = next((total for total in totals if total.player_id == actor.id), None)
    names = credits.names(tx.db, server_id, [actor.id, *(total.player_id for total in shown)])

    def ranked(total: Total) -> Rank:
        ahead = bisect_left(totals, -total.points, key=lambda other: -other.points)
        return Rank(ahead + 1, names[total.player_id] or NOBODY, total)

    return Leaderboard(
        ladder, period, tuple(map(ranked, shown)), own and ranked(own), page, pages, len(totals)
    )


def _tally(buckets: Iterable[Bucket]) -> Tally:
    ordered = sorted(buckets)
    return Tally(
        played=sum(each.games for each in ordered),
        points=sum(each.points for each in ordered),
        spread={each.won_in: each.games for each in ordered if each.won_in},
    )
