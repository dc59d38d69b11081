"""The rounds of a game channel: starting the next one, and knowing which board to send."""

from dataclasses import dataclass

from bot.game.days import HOUR
from bot.model.games import Game, Mode
from bot.services import access
from bot.services.context import Transaction
from bot.services.play import board_tracking, boards, drawing, new_games
from bot.services.play.boards import Board
from bot.services.play.turns import IDLE_AFTER
from bot.storage.queries import board_messages, game_channels, games

PAUSE = 10
"""Seconds between the end of a round and the start of the next."""
ROUNDS_TO_CATCH_UP = 5


@dataclass(frozen=True)
class ChannelState:
    board: Board | None
    """The channel's newest shared game. It is None in a game channel that has had no round."""
    shown: bool
    """Whether a message already shows the board as it is now."""
    pause_left: float | None
    """Seconds until the next round, or None if no round is to start."""
    unshown_ends: tuple[Board, ...] = ()
    """The earlier rounds whose ends must be shown before this board, oldest first."""
    live_message_id: int | None = None
    """The board's message, if it must come back when someone deletes it."""


def state(tx: Transaction, channel_id: int) -> ChannelState | None:
    game = games.last_shared_in(tx.db, channel_id)
    if game is None:
        waits = is_game_channel(tx, channel_id)
        return ChannelState(None, shown=True, pause_left=0) if waits else None
    board = boards.view(tx, 0, game)
    message = board_messages.latest(tx.db, game.id)
    pause_left = None
    if game.in_game_channel and game.ended_at is not None:
        pause_left = game.ended_at + PAUSE - tx.now if tx.is_recent(game.ended_at, PAUSE) else 0
    if not game.in_game_channel:
        ends = _unshown_ends(tx, channel_id)
    else:
        ends = _rounds_to_catch_up(tx, channel_id) if message is None else ()
    if message is not None:
        live_id = message.message_id if _is_live(tx, game) else None
        return ChannelState(
            board,
            shown=message.stage >= board.stage,
            pause_left=pause_left,
            unshown_ends=ends,
            live_message_id=live_id,
        )
    return ChannelState(board, shown=False, pause_left=pause_left, unshown_ends=ends)


def is_live_board(tx: Transaction, channel_id: int, message_id: int) -> bool:
    game = games.open_in(tx.db, channel_id)
    message = game and _is_live(tx, game) and board_messages.latest(tx.db, game.id)
    return bool(message and message.message_id == message_id)


def _is_live(tx: Transaction, game: Game) -> bool:
    """Outside a game channel, a moderator may tidy away the board of an abandoned game."""
    is_played = game.in_game_channel or tx.is_recent(game.moved_at, IDLE_AFTER)
    return game.open and game.mode is Mode.SHARED and is_played


def _rounds_to_catch_up(tx: Transaction, channel_id: int) -> tuple[Board, ...]:
    """A game channel shows its rounds in order, so the search stops at one that has a message."""
    found: list[Board] = []
    for game_id in _earlier_game_ids(tx, channel_id):
        game = games.load(tx.db, game_id)
        if game is None or game_channels.is_end_shown(tx.db, game_id):
            break
        has_message = board_messages.latest(tx.db, game_id) is not None
        if has_message or _ended_lately(tx, game):
            found.append(boards.view(tx, 0, game))
        if has_message or not _ended_lately(tx, game):
            break
    return tuple(reversed(found))


def _unshown_ends(tx: Transaction, channel_id: int) -> tuple[Board, ...]:
    """Outside a game channel, a reply can show a later game while an earlier end is unshown."""
    unshown = (
        games.load(tx.db, game_id)
        for game_id in reversed(_earlier_game_ids(tx, channel_id))
        if not game_channels.is_end_shown(tx.db, game_id)
    )
    return tuple(
        boards.view(tx, 0, game) for game in unshown if game is not None and _ended_lately(tx, game)
    )


def _earlier_game_ids(tx: Transaction, channel_id: int) -> list[int]:
    """Return the channel's last few shared games before its newest, latest first."""
    return game_channels.newest_round_ids(tx.db, channel_id, ROUNDS_TO_CATCH_UP)[1:]


def _ended_lately(tx: Transaction, game: Game) -> bool:
    return game.ended_at is not None and tx.is_recent(game.ended_at, HOUR)


def is_game_channel(tx: Transaction, channel_id: int) -> bool:
    return game_channels.rules_of(tx.db, channel_id) is not None


def untold_stop(tx: Transaction, channel_id: int) -> float | None:
    """Return when this stopped being a game channel, if its players have not been told."""
    return game_channels.untold_since(tx.db, channel_id)


def mark_stop_told(tx: Transaction, channel_id: int, stopped_at: float) -> None:
    game_channels.mark_told(tx.db, channel_id, stopped_at)


def drop(tx: Transaction, game_id: int) -> None:
    """Remove a round that has no guess, and its board."""
    board_tracking.retire(tx, game_id)
    games.delete(tx.db, game_id)


def start_next(tx: Transaction, channel_id: int) -> None:
    """Start a round, unless one is open or this is no longer a game channel."""
    rules = game_channels.rules_of(tx.db, channel_id)
    if rules is not None and games.open_in(tx.db, channel_id) is None:
        puzzle_id = drawing.draw_puzzle(tx, channel_id, rules).puzzle_id
        new_games.create(
            tx, puzzle_id, Mode.SHARED, hard=rules.hard, player_id=None, channel_id=channel_id
        )


def place_of_shared_game(tx: Transaction, game_id: int) -> tuple[int, int] | None:
    """Return the ids of the server and the channel where a game's board is public, if any."""
    place = games.place_of(tx.db, game_id)
    return place if place and access.may_post_in(tx, *place) else None


def channels_behind(tx: Transaction) -> list[int]:
    return game_channels.behind(tx.db)
