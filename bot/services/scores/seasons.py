"""Seasons: the podium of each week and month that ends, and the week's champions."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date

from bot.game import days
from bot.game.days import Period
from bot.model.players import UNKNOWN_NAME
from bot.model.scores import Badge, LeaderboardKind
from bot.model.servers import RoleChange, RoleState, Server
from bot.services.context import Transaction
from bot.services.daily.recaps import MAX_DAYS_BACK
from bot.services.scores.leaderboards import MEMBERS_A_LOOKUP, standings
from bot.storage.queries import badges, champions, credits, players, servers

PLACES = 3
MAX_CHAMPIONS = 25
"""If more players than this tie for first place, those who are listed first get the role."""
_OWN_BOARDS = (LeaderboardKind.GAMES, LeaderboardKind.CHALLENGES, LeaderboardKind.DAILY)


@dataclass(frozen=True)
class PodiumPlace:
    rank: int
    points: int
    names: dict[int, str]
    """The name of each player who has these points, by id."""


@dataclass(frozen=True)
class Podium:
    period: Period
    first_day: date
    places: tuple[PodiumPlace, ...]
    players: int
    self_reported: bool
    """Whether the points are for Wordle results, because nobody scored in the bot's own games."""
    new_champions: tuple[str, ...]
    """The winners who earn the Champion badge with this title."""

    @property
    def winners(self) -> list[int]:
        return list(self.places[0].names)[:MAX_CHAMPIONS] if self.places else []


@dataclass(frozen=True)
class EndedSeasons:
    today: int
    channel_id: int | None
    podiums: tuple[Podium, ...]
    leaders: tuple[int, ...]
    """The players who might be on a podium, so whose leaving would change it."""


def due(tx: Transaction) -> list[int]:
    return [
        server.id
        for server in servers.with_seasons(tx.db)
        if _ended_for_everyone(tx, server) or _dated_by_wrong_clock(server, tx.now)
    ]


def ended(tx: Transaction, server_id: int, departed: frozenset[int]) -> EndedSeasons:
    server = servers.load(tx.db, server_id)
    today = days.local_date(tx.now, server.zone)
    podiums, leaders = [], set[int]()
    for period in _periods_ended(server, tx.now):
        own = _points(tx, server_id, period, _OWN_BOARDS)
        points = own or _points(tx, server_id, period, (LeaderboardKind.WORDLE,))
        leaders.update(player_id for player_id, _ in points.most_common(MEMBERS_A_LOOKUP // 2))
        present = [each for each in points.most_common() if each[0] not in departed]
        first_day = period.first_day(today)
        assert first_day is not None
        podium = Podium(
            period, first_day, _places(tx, server_id, present), len(present), not own, ()
        )
        podiums.append(replace(podium, new_champions=_new_champions(tx, podium)))
    return EndedSeasons(
        days.daily_on(today), server.recap_channel_id, tuple(podiums), tuple(leaders)
    )


def settle(tx: Transaction, server_id: int, seasons: EndedSeasons) -> None:
    server = servers.load(tx.db, server_id)
    servers.save(tx.db, replace(server, seasons_settled=seasons.today))
    for podium in seasons.podiums:
        if podium.period is Period.LAST_WEEK:
            champions.replace(tx.db, server_id, server.champion_role_id, podium.winners)
            for player_id in podium.winners:
                badges.add(tx.db, player_id, Badge.CHAMPION, None, tx.now)


def role_changes(tx: Transaction) -> list[RoleChange]:
    return champions.pending(tx.db)


def complete_role_change(tx: Transaction, change: RoleChange) -> None:
    champions.complete(tx.db, change)


def postpone_role_change(tx: Transaction, change: RoleChange) -> None:
    """A change waits until the bot may make it, but a deleted player's id is not kept for that."""
    if change.state is RoleState.TAKE and players.find(tx.db, change.player_id, None) is None:
        champions.complete(tx.db, change)


def _periods_ended(server: Server, now: float) -> list[Period]:
    today, settled = days.local_date(now, server.zone), days.date_of(server.seasons_settled)
    periods = (Period.LAST_WEEK, Period.LAST_MONTH)
    return [each for each in periods if settled < (each.day_after(today) or settled)]


def _ended_for_everyone(tx: Transaction, server: Server) -> bool:
    """Players west of the server can still play the last daily, so the podium waits for them."""
    periods = _periods_ended(server, tx.now)
    if not periods:
        return False
    today = days.local_date(tx.now, server.zone)
    day_after = max(each.day_after(today) or today for each in periods)
    zones = players.zones_on_daily_board(tx.db, server.id)
    return all(days.local_date(tx.now, zone) >= day_after for zone in zones)


def _dated_by_wrong_clock(server: Server, now: float) -> bool:
    return server.seasons_settled > days.daily_on(days.local_date(now, "UTC")) + MAX_DAYS_BACK


def _points(
    tx: Transaction, server_id: int, period: Period, kinds: tuple[LeaderboardKind, ...]
) -> Counter[int]:
    points: Counter[int] = Counter()
    for kind in kinds:
        for total in standings(tx, server_id, kind, period):
            points[total.player_id] += total.points
    return +points


def _places(
    tx: Transaction, server_id: int, ranked: list[tuple[int, int]]
) -> tuple[PodiumPlace, ...]:
    """Players with equal points share a place, and the places that they fill are skipped."""
    places: list[PodiumPlace] = []
    ahead = 0
    while ahead < min(PLACES, len(ranked)):
        points = ranked[ahead][1]
        tied = [player_id for player_id, each in ranked if each == points]
        names = credits.names(tx.db, server_id, tied)
        places.append(
            PodiumPlace(ahead + 1, points, {each: names[each] or UNKNOWN_NAME for each in tied})
        )
        ahead += len(tied)
    return tuple(places)


def _new_champions(tx: Transaction, podium: Podium) -> tuple[str, ...]:
    return tuple(
        podium.places[0].names[player_id]
        for player_id in podium.winners
        if podium.period is Period.LAST_WEEK
        and Badge.CHAMPION not in badges.of_player(tx.db, player_id)
    )
