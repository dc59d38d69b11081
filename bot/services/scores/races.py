"""When a race's results count. Until then they are on no leaderboard, and earn no badge."""

from bot.model.games import Game
from bot.model.scores import Score, Uncounted
from bot.services.context import Transaction
from bot.storage.queries import challenges, games, results

FEWEST_RACERS = 2


def counts(tx: Transaction, puzzle_id: int) -> bool:
    """A race counts once two players have played it out. Giving up is not playing it out."""
    return challenges.count_played_out(tx.db, puzzle_id) >= FEWEST_RACERS


def settle(tx: Transaction, game: Game, player_id: int) -> list[tuple[int, Game, Score]]:
    """Return the player, game and score of each result that counts now that this one is stored."""
    results.set_uncounted(tx.db, player_id, game.id, Uncounted.RACED_ALONE)
    if not counts(tx, game.puzzle_id):
        return []
    settled = []
    for game_id, score in results.raced_alone(tx.db, game.puzzle_id).items():
        waiting = games.load(tx.db, game_id)
        assert waiting is not None and waiting.player_id is not None
        results.set_uncounted(tx.db, waiting.player_id, game_id, None)
        settled.append((waiting.player_id, waiting, score))
    return settled
