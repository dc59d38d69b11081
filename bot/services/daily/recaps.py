"""A server's recap: how yesterday's daily came out."""

from dataclasses import dataclass, replace

from bot.game import days
from bot.game.language import Language
from bot.model.messages import StoredCard
from bot.model.scores import Finisher, LeaderboardKind
from bot.model.servers import Server
from bot.services.context import Transaction
from bot.services.daily import recap_channels
from bot.services.daily.day_results import finishers_of, server_streak
from bot.services.daily.recap_channels import RecapChannels
from bot.services.lists import languages
from bot.storage.queries import daily_cards, daily_servers, servers


@dataclass(frozen=True)
class Recap:
    server_id: int
    number: int
    language: Language
    post_in: RecapChannels
    finishers: tuple[Finisher, ...]
    """Everyone who finished the daily, best first."""
    wordle: tuple[Finisher, ...]
    still_guessing: int
    streak: int
    """The server's streak now, which includes today's daily if someone has won it."""
    card: StoredCard | None

    @property
    def winners(self) -> list[Finisher]:
        scored = [each for each in self.finishers if each.score.points]
        return [each for each in scored if each.score.won_in == scored[0].score.won_in]

    @property
    def has_results(self) -> bool:
        return bool(self.finishers or self.wordle)

    @property
    def ends_week(self) -> bool:
        next_day = days.date_of(self.number + 1)
        return days.Period.WEEK.first_day(next_day) == next_day


def latest_due(server: Server, now: float) -> int:
    """The number of the newest daily whose recap hour has passed in this server."""
    today = days.local_date(now, server.zone)
    hour_has_come = now >= days.moment_of(today, server.zone, server.recap_hour)
    return days.daily_on(today) - (1 if hour_has_come else 2)


def due(tx: Transaction) -> dict[int, int]:
    """Return the daily whose recap is due, by server."""
    waiting = (server for server in servers.with_seasons(tx.db) if _is_due(server, tx.now))
    return {server.id: latest_due(server, tx.now) for server in waiting}


def load_if_due(tx: Transaction, server_id: int) -> Recap | None:
    server = servers.load(tx.db, server_id)
    if not _is_due(server, tx.now):
        return None
    number = latest_due(server, tx.now)
    card = daily_cards.load(tx.db, server_id, number)
    return Recap(
        server_id,
        number,
        languages.of_server(tx, server_id),
        recap_channels.of_server(tx, server, card.channel_id if card else None),
        finishers_of(tx, server_id, LeaderboardKind.DAILY, number),
        finishers_of(tx, server_id, LeaderboardKind.WORDLE, number),
        daily_servers.count_unfinished(tx.db, server_id, number),
        server_streak(tx, server_id, number + 1) or server_streak(tx, server_id, number),
        card if card and card.message_id else None,
    )


def mark_posted(tx: Transaction, server_id: int, number: int) -> None:
    servers.save(tx.db, replace(servers.load(tx.db, server_id), recapped=number))


def without_backlog(server: Server, now: float) -> Server:
    """Pass over the recaps and podiums of the time when a server got none."""
    recapped = max(server.recapped, latest_due(server, now))
    # A champion role has kept the seasons going, and must still move for a week that has ended.
    today = days.daily_at(now, server.zone)
    settled = server.seasons_settled
    if server.champion_role_id is None or not settled:
        settled = max(settled, today)
    return replace(server, recapped=recapped, seasons_settled=settled, skip_backlog=False)


def _is_due(server: Server, now: float) -> bool:
    # A recap that is a whole day late is dropped, because it would not be about yesterday.
    yesterday = days.daily_at(now, server.zone) - 1
    if server.recap_stopped or server.skip_backlog or latest_due(server, now) != yesterday:
        return False
    return server.recapped < yesterday
