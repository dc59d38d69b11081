"""What the solver may be told of a game, and what its help costs."""

from collections.abc import Sequence

from bot.game.errors import Refusal
from bot.game.marks import Row
from bot.services import boards, play, sharing
from bot.services.boards import Board
from bot.services.context import Actor, Tx
from bot.storage import games, players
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
    """Unfinished games that these clues come from, in any order."""

    def match(rows: set[Row]) -> bool:
        # People open every game alike, so one row among other clues may well be chance.
        return rows >= set(clues) or (len(rows) > 1 and rows < set(clues))

    found = games.open_with_any(tx.db, actor.id, clues)
    return [game.id for game in found if match(set(game.play.rows))]


def assist_alone(tx: Tx, actor: Actor, game_ids: Sequence[int]) -> bool:
    """True if one of the games is this player's or their server's, so that they may be told."""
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


def _assistable(tx: Tx, actor: Actor, game_id: int) -> Game:
    game = play.unfinished(tx, actor, game_id)
    if game.player_id != actor.id:
        raise play.NotAllowed("Only whoever started this game can make it assisted.")
    return game
