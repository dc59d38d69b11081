"""Giving up a game."""

from bot.model.games import Game, Status
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.services.play import attention, boards, finishing, lookup
from bot.services.play.boards import Board
from bot.services.play.turns import IDLE_AFTER
from bot.storage.queries import current_games


def check_may_give_up(tx: Transaction, actor: Actor, game_id: int) -> Board:
    return boards.view(tx, actor.id, _game_to_give_up(tx, actor, game_id))


def give_up(tx: Transaction, actor: Actor, game_id: int) -> Board:
    game = _game_to_give_up(tx, actor, game_id)
    attention.use(tx, actor, game)
    game = finishing.finish(tx, game, Status.GIVEN_UP)
    current_games.set_given_up(tx.db, actor.id, game.id)
    return boards.view(tx, actor.id, game)


def may_give_up(tx: Transaction, actor: Actor, game: Game) -> bool:
    if actor.moderator or not tx.is_recent(game.moved_at, IDLE_AFTER):
        return True
    return game.player_id == actor.id and not game.in_game_channel


def _game_to_give_up(tx: Transaction, actor: Actor, game_id: int) -> Game:
    game = lookup.unfinished_game(tx, actor, game_id)
    if may_give_up(tx, actor, game):
        return game
    if game.in_game_channel:
        raise NotAllowed(
            "Only someone with Manage Messages can give up a round that is being played. "
            "After ten minutes with no guess, anyone can."
        )
    raise NotAllowed(
        "Only its starter, or someone with Manage Messages, can give up this game now. "
        "After ten minutes with no guess, anyone can."
    )
