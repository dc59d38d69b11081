"""The grids of a server's players as they fill in the daily. No letter is read."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.model.games import Mode
from bot.services import access
from bot.services.context import Actor, Transaction
from bot.services.play.boards import Board
from bot.storage.queries import bans, daily_servers, games, live_dailies, privacy

MAX_GRIDS = 25


class Room(NamedTuple):
    """The players of one daily in one server."""

    server_id: int
    number: int
    language: str


class LiveGrid(NamedTuple):
    game_id: int
    player_id: int
    name: str
    marks: tuple[str, ...]
    done: bool


@dataclass(frozen=True)
class Changes:
    """The ids of what has changed since the rooms were last read."""

    games: set[int] = field(default_factory=set)
    players: set[int] = field(default_factory=set)
    servers: set[int] = field(default_factory=set)


def room_beside(tx: Transaction, actor: Actor, board: Board) -> Room | None:
    server_id = actor.place.server_id
    if board.mode is not Mode.DAILY or board.daily is None or server_id is None:
        return None
    if access.is_banned(tx, server_id, actor.id):
        return None
    return Room(server_id, board.daily, board.rules.language.code)


def grids_in(tx: Transaction, room: Room) -> list[LiveGrid]:
    """If there are too many, unfinished games come first. They are listed as they were begun."""
    found = live_dailies.shown_in_server(tx.db, *room, limit=4 * MAX_GRIDS)
    banned = bans.banned_among(tx.db, room.server_id, (each.player_id for each in found))
    shown = sorted([each for each in found if each.player_id not in banned][:MAX_GRIDS])
    return [
        LiveGrid(game_id, player_id, name, games.marks_of(tx.db, game_id), done)
        for game_id, player_id, name, done in shown
    ]


def changed_rooms(
    tx: Transaction, shown: Mapping[Room, Sequence[LiveGrid]], changes: Changes
) -> dict[Room, list[LiveGrid] | None]:
    """Return the rooms that may differ from what is `shown`, as far as `changes` tells.

    Each comes with its grids if only those have changed, or with None if it needs `grids_in`.
    """
    servers = changes.servers.union(
        int(server) for each in changes.players for server in privacy.server_names(tx.db, each)
    )
    games_in: defaultdict[int, set[int]] = defaultdict(set)
    for game_id in changes.games:
        for server_id in daily_servers.of_game(tx.db, game_id):
            games_in[server_id].add(game_id)
    updates: dict[Room, list[LiveGrid] | None] = {}
    for room, grids in shown.items():
        game_ids = games_in[room.server_id]
        if room.server_id in servers or not game_ids <= {each.game_id for each in grids}:
            updates[room] = None
        elif game_ids:
            updates[room] = [
                _reread(tx, each) if each.game_id in game_ids else each for each in grids
            ]
    return updates


def _reread(tx: Transaction, grid: LiveGrid) -> LiveGrid:
    marks, done = games.marks_of(tx.db, grid.game_id), live_dailies.is_done(tx.db, grid.game_id)
    return grid._replace(marks=marks, done=done)
