"""Seasons: the podium of each week and month that ends, and the week's champions."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date

from bot.game import days
from bot.game.days import Period
from bot.model.players import UNKNOWN_NAME
from bot.model.scores import Badge, LeaderboardKind
from bot.model.servers import PodiumPoints, RoleChange, RoleState, Server
from bot.services import calendar
from bot.services.context import Transaction
from bot.services.daily import recap_channels, recaps
from bot.services.daily.recap_channels import RecapChannels
from bot.services.scores.leaderboards import MEMBERS_A_LOOKUP, standings
from bot.storage.queries import (
    badges,
    champions,
    credits,
    daily_servers,
    delivery_failures,
    players,
    servers,
)

PLACES = 3
PODIUM_WAITS_DAYS = 3
MAX_CHAMPIONS = 25
"""If more players than this tie for first place, those who are listed first get the role."""
WAITS_FOR_PLAYERS_OF = 30 * days.DAY
"""A podium waits for those in the west who have finished a daily within this time."""

Boards = tuple[LeaderboardKind, ...]
DAILY_BOARD = (LeaderboardKind.DAILY,)
OTHER_BOARDS = (LeaderboardKind.GAMES, LeaderboardKind.CHALLENGES)
OWN_BOARDS = (*OTHER_BOARDS, *DAILY_BOARD)
WORDLE_BOARD = (LeaderboardKind.WORDLE,)
_DECIDED_BY: dict[str, tuple[Boards, ...]] = {
    PodiumPoints.DAILY: (DAILY_BOARD, OTHER_BOARDS, WORDLE_BOARD),
    PodiumPoints.ALL: (OWN_BOARDS, WORDLE_BOARD),
}
"""The first of these that has players decides a season."""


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
    boards: Boards
    """The leaderboards whose points were added up."""
    new_champions: tuple[str, ...]
    """The winners who earn the Champion badge with this title."""

    @property
    def winners(self) -> list[int]:
        return list(self.places[0].names)[:MAX_CHAMPIONS] if self.places else []


@dataclass(frozen=True)
class EndedSeasons:
    today: int
    post_in: RecapChannels
    podiums: tuple[Podium, ...]
    leaders: tuple[int, ...]
    """The players who might be on a podium, so whose leaving would change it."""

    @property
    def is_recent(self) -> bool:
        """Whether a podium that could not be posted is still worth waiting for."""
        today = days.date_of(self.today)
        ends = (each.period.day_after(today) or today for each in self.podiums)
        return any((today - end).days < PODIUM_WAITS_DAYS for end in ends)


def due(tx: Transaction) -> dict[int, date]:
    """Return today's date in each server that has a season to end."""
    waiting = (server for server in servers.with_seasons(tx.db) if _is_due(tx, server))
    return {server.id: days.local_date(tx.now, server.zone) for server in waiting}


def is_due(tx: Transaction, server_id: int) -> bool:
    return _is_due(tx, servers.load(tx.db, server_id))


def ended(tx: Transaction, server_id: int, departed: frozenset[int]) -> EndedSeasons:
    server = servers.load(tx.db, server_id)
    today = days.local_date(tx.now, server.zone)
    post_in = RecapChannels() if server.skip_backlog else recap_channels.of_server(tx, server)
    if server.skip_backlog:
        server = recaps.without_backlog(server, tx.now)
    podiums, leaders = [], set[int]()
    for period in _periods_ended(server, tx.now):
        podium, might_place = _podium(tx, server, period, departed)
        leaders.update(might_place)
        podiums.append(replace(podium, new_champions=_new_champions(tx, podium)))
    return EndedSeasons(
        days.daily_on(today), post_in, tuple(podiums), tuple(leaders)[:MEMBERS_A_LOOKUP]
    )


def week_so_far(
    tx: Transaction, server_id: int, departed: frozenset[int]
) -> tuple[Podium, list[int]]:
    """Return the podium if the week ended now, and the players whose leaving would change it."""
    return _podium(tx, servers.load(tx.db, server_id), Period.WEEK, departed)


def settle(tx: Transaction, server_id: int, seasons: EndedSeasons) -> None:
    server = servers.load(tx.db, server_id)
    if server.skip_backlog:
        server = recaps.without_backlog(server, tx.now)
    servers.save(tx.db, replace(server, seasons_settled=seasons.today))
    crown(tx, server_id, seasons)


def crown(tx: Transaction, server_id: int, seasons: EndedSeasons) -> None:
    server = servers.load(tx.db, server_id)
    for podium in seasons.podiums:
        if podium.period is Period.LAST_WEEK:
            champions.replace(tx.db, server_id, server.champion_role_id, podium.winners)
            for player_id in podium.winners:
                badges.add(tx.db, player_id, Badge.CHAMPION, None, tx.now)


def role_changes(tx: Transaction) -> list[RoleChange]:
    return champions.pending(tx.db)


def created_role_id(tx: Transaction, server_id: int) -> int | None:
    return servers.load(tx.db, server_id).created_role_id


def is_pending(tx: Transaction, change: RoleChange) -> bool:
    return change in champions.pending(tx.db, change.server_id)


def role_refusal(tx: Transaction, server_id: int, action: str) -> str | None:
    """Return why Discord last refused this action, if a change of role is still waiting."""
    failures = delivery_failures.of_server(tx.db, server_id)
    cause = next((each.cause for each in failures if each.action == action), None)
    return cause if champions.pending(tx.db, server_id) else None


def complete_role_change(tx: Transaction, change: RoleChange) -> None:
    champions.complete(tx.db, change)


def postpone_role_change(tx: Transaction, change: RoleChange) -> None:
    """A change waits until the bot may make it, but a deleted player's id is not kept for that."""
    if change.state is RoleState.TAKE and players.find(tx.db, change.player_id, None) is None:
        champions.complete(tx.db, change)


def _is_due(tx: Transaction, server: Server) -> bool:
    return server.skip_backlog or _ended_for_everyone(tx, server)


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
    if days.local_date(tx.now, days.WESTMOST_ZONE) >= day_after:
        return True
    last = days.daily_on(day_after) - 1
    last_at = days.moment_of(days.date_of(last))
    absent = credits.without_daily(tx.db, server.id, last_at, last_at - WAITS_FOR_PLAYERS_OF)
    if any(calendar.daily_status(tx, player_id).today <= last for player_id in absent):
        return False
    return not daily_servers.count_unfinished(tx.db, server.id, last)


def _podium(
    tx: Transaction, server: Server, period: Period, departed: frozenset[int]
) -> tuple[Podium, list[int]]:
    leaders: list[int] = []
    for boards in _DECIDED_BY[server.podium]:
        ranked = _points(tx, server.id, period, boards).most_common()
        leaders += [player_id for player_id, _ in ranked[: MEMBERS_A_LOOKUP // 2]]
        if present := [each for each in ranked if each[0] not in departed]:
            break
    scored = [each for each in present if each[1]]
    first_day = period.first_day(days.local_date(tx.now, server.zone))
    assert first_day is not None
    places = _places(tx, server.id, scored)
    return Podium(period, first_day, places, len(present), boards, ()), leaders[:MEMBERS_A_LOOKUP]


def _points(tx: Transaction, server_id: int, period: Period, boards: Boards) -> Counter[int]:
    """A player who played and never scored is included, with no points."""
    points: Counter[int] = Counter()
    for kind in boards:
        for total in standings(tx, server_id, kind, period):
            points[total.player_id] += total.points
    return points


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
