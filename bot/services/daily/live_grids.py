"""The grids of a server's players as they fill in the daily. No letter is read."""

from collections.abc import Collection, Iterable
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


def room_beside(tx: Transaction, actor: Actor, board: Board) -> Room | None:
    server_id = actor.place.server_id
    if board.mode is not Mode.DAILY or board.daily is None or server_id is None:
        return None
    if access.is_banned(tx, server_id, actor.id):
        return None
    return Room(server_id, board.daily, board.rules.language.code)


def grids_in(tx: Transaction, room: Room, earlier: Iterable[LiveGrid] = ()) -> list[LiveGrid]:
    """If there are too many, unfinished games come first. They are listed as they were begun.

    A row never changes, so marks are read only for games that have grown since `earlier`.
    """
    known = {(each.game_id, len(each.marks)): each.marks for each in earlier}

    def marks_of(game_id: int, turns: int) -> tuple[str, ...]:
        marks = known.get((game_id, turns))
        return games.marks_of(tx.db, game_id) if marks is None else marks

    found = live_dailies.shown_in_server(tx.db, *room, limit=4 * MAX_GRIDS)
    banned = bans.banned_among(tx.db, room.server_id, (each.player_id for each in found))
    shown = sorted([each for each in found if each.player_id not in banned][:MAX_GRIDS])
    return [
        LiveGrid(game_id, player_id, name, marks_of(game_id, turns), done)
        for game_id, player_id, name, done, turns in shown
    ]


def servers_showing(
    tx: Transaction, game_ids: Collection[int], player_ids: Collection[int]
) -> set[int]:
    """Return the servers whose grids may include any of these games or players."""
    return {
        *(server for each in game_ids for server in daily_servers.of_game(tx.db, each)),
        *(int(server) for each in player_ids for server in privacy.server_names(tx.db, each)),
    }
