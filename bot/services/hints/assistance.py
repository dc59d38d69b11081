"""Which games a player may ask the solver about, and marking those games as assisted."""

from bot.game.errors import Refusal
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.play import boards, lookup, sharing
from bot.services.play.boards import Board
from bot.storage.queries import games
from bot.storage.queries.games import Game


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


def _game_to_assist(tx: Transaction, actor: Actor, game_id: int) -> Game:
    game = lookup.unfinished_game(tx, actor, game_id)
    if game.player_id != actor.id:
        raise NotAllowed("Only whoever started this game can make it assisted.")
    return game
