"""Where a server's card, recap and podium may go. The front end takes the first that it can use."""

from dataclasses import dataclass

from bot.game.days import DAY
from bot.model.servers import Server
from bot.services.context import Transaction
from bot.storage.queries import daily_servers, game_channels

COUNTED_FOR = 7 * DAY
FORGOTTEN_AFTER = 35 * DAY
"""This is long enough for the podium of a month in which people played only at the start."""


@dataclass(frozen=True)
class RecapChannels:
    """The fields are in order of preference."""

    chosen: int | None = None
    current: int | None = None
    """The channel that the day's card is already in."""
    game_channels: tuple[int, ...] = ()
    busiest: tuple[int, ...] = ()
    """The channels where most dailies were opened. Only one where everyone may write will do."""


def of_server(tx: Transaction, server: Server, current: int | None = None) -> RecapChannels:
    if server.recap_stopped:
        return RecapChannels()
    if server.recap_channel_id is not None:
        return RecapChannels(server.recap_channel_id)
    for_games = tuple(game_channels.of_server(tx.db, server.id))
    if server.quiet_elsewhere:
        return RecapChannels(None, current if current in for_games else None, for_games)
    return RecapChannels(None, current, for_games, _busiest(tx, server.id))


def _busiest(tx: Transaction, server_id: int) -> tuple[int, ...]:
    """Count back from the latest daily, so that a podium has a channel after a quiet spell."""
    latest = daily_servers.last_opened_at(tx.db, server_id, tx.now)
    if latest is None or not tx.is_recent(latest, FORGOTTEN_AFTER):
        return ()
    end = tx.now if tx.is_recent(latest, COUNTED_FOR) else latest
    return tuple(daily_servers.busiest_channels(tx.db, server_id, end - COUNTED_FOR, end))
