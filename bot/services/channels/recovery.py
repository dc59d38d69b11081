"""Working out what happened in a server's channels while the bot could not hear of it."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.game.days import DAY, HOUR
from bot.model.games import Mode
from bot.model.messages import BoardMessage
from bot.services import access
from bot.services.channels import typed_guesses
from bot.services.context import Transaction
from bot.services.play import board_tracking
from bot.storage.queries import board_messages, challenges, game_channels, games, requests, servers

UNKNOWN_STAGE = -1
"""An open board that was never recorded may be out of date, so any other board replaces it."""


@dataclass(frozen=True)
class ServerChannels:
    chosen: tuple[int, ...]
    """The game channels, results channels and recap channel."""
    boards: dict[int, int]
    """The channels with a shared game or a recent card, each with its board's id, or with 0."""


def channels_of(tx: Transaction, server_id: int) -> ServerChannels:
    for_games = game_channels.of_server(tx.db, server_id)
    recap_id = servers.load(tx.db, server_id).recap_channel_id
    chosen = {*for_games, *servers.result_channels(tx.db, server_id), *filter(None, [recap_id])}
    public = access.public_channels(tx, server_id)
    # A challenge can end before the bot has recorded its card.
    recent = challenges.recent_in_server(tx.db, server_id, tx.now - HOUR)
    found = dict.fromkeys(filter(None, (each.channel_id for each in recent)), 0)
    for channel_id in servers.channel_ids(tx.db, server_id) if public is None else public:
        game = games.last_shared_in(tx.db, channel_id)
        if game and (game.in_game_channel or tx.is_recent(game.ended_at or game.moved_at, DAY)):
            message = board_messages.latest(tx.db, game.id)
            found[channel_id] = message.message_id if message else 0
    return ServerChannels(tuple(chosen), found)


def adopt_board(
    tx: Transaction, channel_id: int, message_id: int, game_id: int, *, is_final: bool
) -> int | None:
    """Record a board that was found in a channel. Return the id of a message to delete, if any."""
    game = games.load(tx.db, game_id)
    if game is None:
        # A round with no guess is deleted when it is replaced. A finished game is only purged.
        return None if is_final else message_id
    latest = board_messages.latest(tx.db, game_id)
    if game.mode is not Mode.SHARED or (latest and latest.message_id == message_id):
        return None
    stage = game.stage if is_final else UNKNOWN_STAGE
    old = board_tracking.record(tx, game_id, BoardMessage(stage, message_id, channel_id))
    return old.message_id if old else None


def missed_a_word(tx: Transaction, channel_id: int, typed: Iterable[tuple[int, str]]) -> bool:
    """Whether any of these messages, each an id and its text, is a guess that was never read."""
    game = games.open_in(tx.db, channel_id)
    if game is None or not game.in_game_channel:
        return False
    return any(
        typed_guesses.fits(tx, game, text) and not requests.is_claimed(tx.db, message_id)
        for message_id, text in typed
    )
