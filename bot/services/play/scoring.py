"""What a finished game scores for each of its players."""

from collections import Counter

from bot.game.helping import helping_points
from bot.game.play import points
from bot.services.context import Transaction
from bot.storage.queries import games
from bot.storage.queries.games import Game, Mode, Status
from bot.storage.queries.results import Score


def scores(tx: Transaction, game: Game) -> dict[int, Score]:
    """A win is a win for all who guessed. Only a win scores, so that losing fast never pays."""
    if game.status is Status.VOID:
        return {}
    if not game.play.won:
        return dict.fromkeys(_players(game), Score(0, 0))
    earned = _points_earned(game)
    assisted = games.assisted_players(tx.db, game.id)
    return {
        player_id: Score(len(game.play.rows), 0 if player_id in assisted else earned[player_id])
        for player_id in _players(game)
    }


def _players(game: Game) -> set[int]:
    """A game that can be started again at will is not a loss if it ends before the first guess."""
    played = {author.id for author in game.authors}
    if game.mode not in (Mode.SHARED, Mode.SOLO, Mode.PRACTICE):
        played.add(game.player_id)
    return {player_id for player_id in played if player_id is not None}


def _points_earned(game: Game) -> Counter[int | None]:
    """The finder scores for the win alone, and each other player for helping."""
    earned: Counter[int | None] = Counter()
    if game.assisted or game.mode is Mode.ARCHIVE:
        return earned
    for author, helped in zip(game.authors, helping_points(game.play), strict=True):
        earned[author.id] += helped
    earned[game.authors[-1].id] = points(len(game.play.rows))
    return earned
