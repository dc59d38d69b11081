"""What happens when a game ends, in the same transaction as its last move.

The features below this module end games, but cannot import it. The runner hands them `after_game`.
"""

from bot.model.games import Game, Mode
from bot.model.scores import Score, Uncounted
from bot.services.challenges import closing
from bot.services.context import Transaction
from bot.services.daily import streaks
from bot.services.homework import progress
from bot.services.matches import phases
from bot.services.scores import badges, crediting, races, scoring
from bot.storage.queries import challenges, results


def after_game(tx: Transaction, game: Game) -> None:
    for player_id, score in scoring.scores(tx, game).items():
        scoring.save_result(tx, game, player_id, score)
        if game.mode is Mode.DAILY:
            streak = streaks.update(tx, player_id, game.play.rules.language)
            badges.award_for_streak(tx, game, player_id, streak)
        if _allows_guests(tx, game):
            results.set_uncounted(tx.db, player_id, game.id, Uncounted.GUESTS_ALLOWED)
        elif game.mode is Mode.RACE:
            for racer_id, raced, its_score in races.settle(tx, game, player_id):
                _reward(tx, raced, racer_id, its_score)
        else:
            _reward(tx, game, player_id, score)
    if game.match_id is None:
        closing.note_ending(tx, game)
    else:
        phases.note_ending(tx, game)
    progress.note_ending(tx, game)


def _allows_guests(tx: Transaction, game: Game) -> bool:
    """Anyone could learn such a game's secret as a guest, so it earns no credit and no badge."""
    if game.mode not in (Mode.CHALLENGE, Mode.RACE):
        return False
    challenge = challenges.by_puzzle(tx.db, game.puzzle_id)
    return challenge is not None and challenge.allows_guests


def _reward(tx: Transaction, game: Game, player_id: int, score: Score) -> None:
    crediting.credit(tx, game, player_id, score)
    badges.award_for_game(tx, game, player_id, score)
