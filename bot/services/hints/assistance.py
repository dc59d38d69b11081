"""Which games a player may ask the solver about, and marking those games as assisted."""

from collections.abc import Sequence

from bot.game.errors import Refusal
from bot.game.marks import Row
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.play import boards, lookup, sharing
from bot.services.play.boards import Board
from bot.storage.queries import games, players
from bot.storage.queries.games import Game, Mode


def board_to_hint(tx: Transaction, actor: Actor, game_id: int) -> Board:
    return boards.view(tx, actor.id, lookup.unfinished_game(tx, actor, game_id))


def board_to_assist(tx: Transaction, actor: Actor, game_id: int) -> Board:
    return boards.view(tx, actor.id, _game_to_assist(tx, actor, game_id))


def mark_assisted(tx: Transaction, actor: Actor, game_id: int) -> None:
    games.mark_assisted(tx.db, _game_to_assist(tx, actor, game_id).id)


def board_to_review(tx: Transaction, actor: Actor, game_id: int | None) -> Board:
    game = sharing.finished_game(tx, actor, game_id)
    if not game.play.rows:
        raise Refusal("That game ended before its first guess, so there is nothing to review.")
    return boards.view(tx, actor.id, game)


def games_matching_clues(tx: Transaction, actor: Actor, clues: Sequence[Row]) -> list[int]:
    """Return the ids of the unfinished games whose rows match these clues, in any order."""

    def match(rows: set[Row]) -> bool:
        # Many people start every game with the same word. So a game with one row matches only if
        # that row is the only clue.
        return rows >= set(clues) or (len(rows) > 1 and rows < set(clues))

    found = games.open_with_any(tx.db, actor.id, clues)
    return [game.id for game in found if match(set(game.play.rows))]


def mark_assisted_for_player(tx: Transaction, actor: Actor, game_ids: Sequence[int]) -> bool:
    """Mark these games as assisted for this player only.

    Returns whether to tell the player. They are told only of their own games and those of their
    servers, so that `/solve` reveals nothing about other servers.
    """
    theirs = False
    for game_id in game_ids:
        game = games.load(tx.db, game_id)
        if game is None or not game.open:
            continue
        if game.mode is Mode.SHARED:
            games.add_assist(tx.db, game.id, actor.id)
        else:
            games.mark_assisted(tx.db, game.id)
        theirs |= game.player_id == actor.id or players.is_member(tx.db, actor.id, game.server_id)
    return theirs


def _game_to_assist(tx: Transaction, actor: Actor, game_id: int) -> Game:
    game = lookup.unfinished_game(tx, actor, game_id)
    if game.player_id != actor.id:
        raise NotAllowed("Only whoever started this game can make it assisted.")
    return game
