"""Posting the summary of a finished game."""

from dataclasses import replace

from bot.game.errors import Refusal
from bot.model.games import Game, Mode
from bot.services import access, calendar
from bot.services.context import Actor, Transaction
from bot.services.lists import languages
from bot.services.play import boards, daily_places
from bot.services.play.boards import Board
from bot.services.play.lookup import finished_game
from bot.services.scores import crediting
from bot.storage.queries import games, puzzles, results, shares


def share(tx: Transaction, actor: Actor, game_id: int | None) -> Board:
    access.check_not_banned(tx, actor.place.server_id, actor.id)
    daily = _unshared_daily(tx, actor) if game_id is None else None
    game = daily or finished_game(tx, actor, game_id)
    if not shares.claim(tx.db, game.id, access.channel_of(actor)):
        raise Refusal("That game has already been shared in this channel.")
    score = results.score(tx.db, actor.id, game.id)
    if game.mode is Mode.DAILY and actor.place.server_id is not None and score is not None:
        daily_places.note(tx, actor, game)
        crediting.credit_daily(tx, game, actor.id, actor.place.server_id, score)
    return _summarised(tx, actor, game)


def board_to_copy(tx: Transaction, actor: Actor, game_id: int) -> Board:
    """Return the board that `share` would post."""
    return _summarised(tx, actor, finished_game(tx, actor, game_id))


def _summarised(tx: Transaction, actor: Actor, game: Game) -> Board:
    board = boards.view(tx, actor.id, game)
    helped = actor.id in games.assisted_players(tx.db, game.id)
    return replace(board, assisted=board.assisted or helped)


def _unshared_daily(tx: Transaction, actor: Actor) -> Game | None:
    """Today's finished daily, if this channel has not seen it. The local language comes first."""
    status = calendar.daily_status(tx, actor.id)
    local = languages.here(tx, actor).code
    codes = [code for number, code in status.begun if number == status.today]
    for code in sorted(codes, key=lambda each: (each != local, each)):
        puzzle_id = puzzles.daily(tx.db, status.today, code)
        game = games.of_player_on_puzzle(tx.db, puzzle_id or 0, actor.id)
        if game and not game.open and not shares.exists(tx.db, game.id, access.channel_of(actor)):
            return game
    return None


def unshare(tx: Transaction, actor: Actor, game_id: int) -> None:
    """Allow a game to be shared again, because its summary could not be sent."""
    shares.release(tx.db, game_id, access.channel_of(actor))
