"""A player's figures for `/stats`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.game import days
from bot.game.play import points
from bot.game.rules import Rules
from bot.model.scores import Badge, LeaderboardKind
from bot.services import calendar
from bot.services.calendar import DailyStatus
from bot.services.context import Actor, Transaction
from bot.services.scores import wordle_results
from bot.storage.queries import badges, match_players, players, results
from bot.storage.queries.results import Bucket


@dataclass(frozen=True)
class Tally:
    played: int
    points: int
    spread: dict[int, int]
    """How many wins took each number of guesses."""

    @property
    def won(self) -> int:
        return sum(self.spread.values())

    @property
    def win_rate(self) -> int:
        return round(100 * self.won / self.played) if self.played else 0


@dataclass(frozen=True)
class Stats:
    variants: dict[str, Tally]
    """The figures for each set of rules that the player has played, by its name."""
    wordle: Tally
    late_results: int
    """How many Wordle results earned no points, because they were posted late."""
    daily: DailyStatus
    badges: frozenset[Badge]
    theme: str
    """The viewer's theme."""
    matches_won: int = 0

    @property
    def standard(self) -> Tally:
        return self.variants.get(Rules.name) or _tally(())

    @property
    def calendar(self) -> range:
        """The numbers of the dailies in this week and the four before it, from Monday to Sunday."""
        monday = self.daily.today - days.date_of(self.daily.today).weekday()
        return range(monday - 28, monday + 7)


def player_stats(tx: Transaction, actor: Actor, player_id: int) -> Stats:
    buckets = results.buckets(tx.db, player_id)
    pasted, posted_at = results.pasted(tx.db, player_id), results.posting_times(tx.db, player_id)
    zone = wordle_results.zone_of(tx, actor.place.server_id)
    reported = Counter(each.won_in for each in pasted)
    late = Counter(
        each.won_in
        for each in pasted
        if wordle_results.is_late(each.number, posted_at[each.number], zone)
    )
    return Stats(
        variants={
            name: _tally(each for each in buckets if each.variant == name)
            for name in {each.variant for each in buckets}
        },
        wordle=_tally(
            Bucket(LeaderboardKind.WORDLE, won_in, count, (count - late[won_in]) * points(won_in))
            for won_in, count in reported.items()
        ),
        late_results=late.total(),
        daily=calendar.daily_status(tx, player_id),
        badges=frozenset(badges.of_player(tx.db, player_id)),
        theme=players.theme(tx.db, actor.id),
        matches_won=match_players.count_wins(tx.db, player_id),
    )


def _tally(buckets: Iterable[Bucket]) -> Tally:
    ordered = sorted(buckets)
    return Tally(
        played=sum(each.games for each in ordered),
        points=sum(each.points for each in ordered),
        spread={each.won_in: each.games for each in ordered if each.won_in},
    )
