"""What the solver may be told of a game, and what its help costs."""

from collections.abc import Sequence

from bot.game.errors import Refusal
from bot.game.marks import Row
from bot.services import boards, play, sharing
from bot.services.boards import Board
from bot.services.context import Actor, Tx
from bot.storage import games
from bot.storage.games import Game, Mode


def to_hint(tx: Tx, actor: Actor, game_id: int) -> Board:
    return boards.view(tx, actor.id, play.unfinished(tx, actor, game_id))


def to_assist(tx: Tx, actor: Actor, game_id: int) -> Board:
    return boards.view(tx, actor.id, _assistable(tx, actor, game_id))


def assist(tx: Tx, actor: Actor, game_id: int) -> None:
    games.mark_assisted(tx.db, _assistable(tx, actor, game_id).id)


def to_review(tx: Tx, actor: Actor, game_id: int | None) -> Board:
    game = sharing.finished(tx, actor, game_id)
    if not game.play.rows:
        raise Refusal("That game ended before its first guess, so there is nothing to review.")
    return boards.view(tx, actor.id, game)


def matching(tx: Tx, actor: Actor, clues: Sequence[Row]) -> list[int]:
    """Unfinished games whose rows are among these clues, or hold them all, in any order."""
    return [
        game.id
        for game in games.open_with_any(tx.db, actor.id, clues)
        if set(game.play.rows) <= set(clues) or set(clues) <= set(game.play.rows)
    ]


def assist_alone(tx: Tx, actor: Actor, game_ids: Sequence[int]) -> bool:
    """True if one of the games is plainly this player's, so that they should be told."""
    theirs = False
    for game_id in game_ids:
        game = games.load(tx.db, game_id)
        if game is None or not game.open:
            continue
        if game.mode is Mode.SHARED:
            games.add_assist(tx.db, game.id, actor.id)
        else:
            games.mark_assisted(tx.db, game.id)
        involved = {game.player_id, *(author.id for author in game.authors)}
        here = game.server_id is not None and game.server_id == actor.place.server_id
        theirs |= here or actor.id in involved
    return theirs


def _assistable(tx: Tx, actor: Actor, game_id: int) -> Game:
    game = play.unfinished(tx, actor, game_id)
    if game.player_id != actor.id:
        raise play.NotAllowed("Only whoever started this game can make it assisted.")
    return game
