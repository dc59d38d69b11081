"""Which games a player may ask the solver about, and marking those games as assisted."""

from dataclasses import replace

from bot.game.errors import Refusal
from bot.game.hard import Demands
from bot.model.games import Game, Mode
from bot.services.context import Actor, Transaction
from bot.services.play import boards, lookup
from bot.services.play.boards import Board
from bot.storage.queries import games


def board_to_hint(tx: Transaction, actor: Actor, game_id: int) -> Board:
    game = lookup.unfinished_game(tx, actor, game_id)
    board = boards.view(tx, actor.id, game)
    return replace(board, help_ends_streak=boards.help_ends_streak(tx, actor.id, board))


def mark_assisted(tx: Transaction, actor: Actor, game_id: int) -> None:
    record_assistance(tx, actor, lookup.unfinished_game(tx, actor, game_id))


def reveal_letter(tx: Transaction, actor: Actor, game_id: int) -> tuple[int, str]:
    """Give the first letter that is not yet placed, and its place counted from 1.

    This stands in for the best guess when the secret is in no dictionary that the solver has.
    """
    game = lookup.unfinished_game(tx, actor, game_id)
    record_assistance(tx, actor, game)
    rules = game.play.rules
    boards_left = zip(game.play.answers, rules.rows_by_board(game.play.rows), strict=True)
    secret, rows = next(each for each in boards_left if not any(row.wins for row in each[1]))
    placed = Demands.of(rows if rules.positional else (), rules.given(secret)).placed
    place = next((each for each in range(rules.length) if each not in placed), 0)
    return place + 1, rules.upper(secret[place])


def record_assistance(tx: Transaction, actor: Actor, game: Game) -> None:
    """Advice on a shared game costs only the player who took it."""
    check_advice_allowed(game)
    if game.mode is Mode.SHARED:
        games.add_assist(tx.db, game.id, actor.id)
    else:
        games.mark_assisted(tx.db, game.id)


def check_advice_allowed(game: Game) -> None:
    if game.match_id is not None:
        raise Refusal("In a match, the solver's advice waits until the round is over.")


def board_to_review(tx: Transaction, actor: Actor, game_id: int | None) -> Board:
    game = lookup.finished_game(tx, actor, game_id)
    if not game.play.rows:
        raise Refusal("That game ended before its first guess, so there is nothing to review.")
    if game.play.rules.is_phrase_or_long:
        raise Refusal("My dictionary has no phrases or words this long, so I can't rate that game.")
    if game.match_id is not None and boards.keeps_secret(tx, game):
        raise Refusal("A review would give the answer away, so it waits until the round is over.")
    if boards.keeps_secret(tx, game):
        raise Refusal("A review would give the answer away, so it must wait until the race closes.")
    return boards.view(tx, actor.id, game)
