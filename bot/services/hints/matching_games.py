"""Unfinished games whose rows were given to `/solve`. Advice on them makes them assisted."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from bot.game.language import Language
from bot.game.marks import Row
from bot.model.games import Game
from bot.services.context import Actor, Transaction
from bot.services.hints import assistance
from bot.services.play import boards
from bot.services.play.boards import Board
from bot.storage.queries import games, players


class NamedGame(NamedTuple):
    board: Board
    channel_id: int | None


class Matches(NamedTuple):
    game_ids: list[int]
    """Every game that matches, even in servers that the player is not in."""
    to_confirm: list[NamedGame]
    """The games that the player may know of, and that are not yet assisted for them."""

    @property
    def checksum(self) -> int:
        """A number that stands for `to_confirm`, so that a button agrees to those games only."""
        return crc32(str(sorted(each.board.id for each in self.to_confirm)).encode())


def find(tx: Transaction, actor: Actor, clues: Sequence[Row], language: Language) -> Matches:
    """Find the unfinished games in this language whose rows match these clues, in any order."""

    def match(rows: set[Row]) -> bool:
        # Many people start every game with the same word. So a game with one row matches only if
        # that row is the only clue.
        return rows >= set(clues) or (len(rows) > 1 and rows < set(clues))

    sharing_a_row = games.open_with_any(tx.db, actor.id, clues)
    if actor.person.is_guest:
        sharing_a_row = [game for game in sharing_a_row if game.player_id == actor.id]
    found = [
        game
        for game in sharing_a_row
        if game.play.rules.language == language and match(set(game.play.rows))
    ]
    for game in found:
        assistance.check_advice_allowed(game)
    to_confirm = [
        NamedGame(boards.view(tx, actor.id, game), game.channel_id)
        for game in found
        if _may_know_of(tx, actor, game) and not _is_assisted(tx, actor, game)
    ]
    return Matches([game.id for game in found], to_confirm)


def mark_assisted(tx: Transaction, actor: Actor, game_ids: Sequence[int]) -> bool:
    """Mark these games as assisted for this player only. Returns whether to tell the player."""
    tell = False
    for game_id in game_ids:
        game = games.load(tx.db, game_id)
        if game is None or not game.open:
            continue
        assistance.record_assistance(tx, actor, game)
        tell |= _may_know_of(tx, actor, game)
    return tell


def _may_know_of(tx: Transaction, actor: Actor, game: Game) -> bool:
    """Players hear only of their own games and their servers', so that others stay private."""
    return (
        game.player_id == actor.id
        or (game.channel_id is not None and game.channel_id == actor.place.channel_id)
        or (game.server_id is not None and game.server_id == actor.place.server_id)
        or players.is_member(tx.db, actor.id, game.server_id)
    )


def _is_assisted(tx: Transaction, actor: Actor, game: Game) -> bool:
    return game.assisted or actor.id in games.assisted_players(tx.db, game.id)
