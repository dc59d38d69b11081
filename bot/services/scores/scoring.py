"""What a finished game scores for each of its players."""

from collections import Counter

from bot.game.helping import helping_points
from bot.game.play import points
from bot.model.games import Game, Mode, Status
from bot.model.scores import Score
from bot.services.context import Transaction
from bot.storage.queries import bans, games, results


def scores(tx: Transaction, game: Game) -> dict[int, Score]:
    """A win is a win for all who guessed. Only a solved board scores, so losing fast never pays."""
    if game.status is Status.VOID:
        return {}
    won_in, earned = len(game.play.rows) if game.play.won else 0, _points_earned(game)
    assisted = games.assisted_players(tx.db, game.id) if earned else ()
    return {
        player_id: Score(won_in, 0 if player_id in assisted else earned[player_id])
        for player_id in _players(tx, game)
    }


def save_result(tx: Transaction, game: Game, player_id: int, score: Score) -> None:
    """A past daily is stored without its number, so that it is no part of a streak."""
    daily = game.daily if game.mode is Mode.DAILY else None
    results.add(tx.db, player_id, game.id, game.play.rules.name, score, daily)


def _players(tx: Transaction, game: Game) -> set[int]:
    """Those who get a result. Someone who was banned during a shared game gets none."""
    played = {author.id for author in game.authors if author.id is not None}
    if game.player_id is not None and _is_a_loss_with_no_guess(game):
        played.add(game.player_id)
    if game.mode is Mode.SHARED and game.server_id is not None:
        played.difference_update(bans.banned_among(tx.db, game.server_id, tuple(played)))
    return played


def _is_a_loss_with_no_guess(game: Game) -> bool:
    """`Play again` opens a daily in one tap, so a daily that was only opened is no loss."""
    if game.mode is Mode.DAILY:
        return game.status is Status.GIVEN_UP
    return game.mode in (Mode.CHALLENGE, Mode.RACE)


def _points_earned(game: Game) -> Counter[int | None]:
    """On each solved board, the finder scores for the find alone, and the others for helping."""
    earned: Counter[int | None] = Counter()
    if game.assisted or game.mode in (Mode.ARCHIVE, Mode.HOMEWORK):
        return earned
    for board, rows in enumerate(game.play.rules.rows_by_board(game.play.rows)):
        if rows and rows[-1].wins:
            finder = game.authors[len(rows) - 1].id
            earned[finder] += points(len(rows))
            for author, helped in zip(game.authors, helping_points(game.play, board), strict=False):
                earned[author.id] += 0 if author.id == finder else helped
    return earned
