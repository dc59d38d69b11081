"""What earns each badge. Only a win that scores counts, and none on players' own words."""

from collections.abc import Iterator

from bot.game.days import Streak
from bot.game.family import FAMILY
from bot.game.marks import ELSEWHERE
from bot.model.challenges import Challenge
from bot.model.games import Game, Status
from bot.model.scores import Badge, Score, Uncounted
from bot.services.context import Transaction
from bot.storage.queries import badges, challenges, results

# A win that is shorter than these would earn its badge by luck alone.
HARD_MODE_GUESSES, NO_YELLOWS_GUESSES = 3, 4
TEAM_PLAYER_POINTS = 5
MANY_WINS = 100
_STREAKS = {Badge.STREAK_7: 7, Badge.STREAK_30: 30, Badge.STREAK_100: 100}


def award_for_game(tx: Transaction, game: Game, player_id: int, score: Score) -> None:
    """Call this after the player's result is stored."""
    if not (score.won_in and score.points) or game.play.rules.has_own_words:
        return
    held = badges.of_player(tx.db, player_id)
    earned: list[Badge] = []
    if game.authors[-1].id == player_id:
        earned = list(_for_finder(game, challenges.by_puzzle(tx.db, game.puzzle_id)))
    elif score.points >= TEAM_PLAYER_POINTS and not _found_a_word(game, player_id):
        earned = [Badge.TEAM_PLAYER]
    if Badge.HUNDRED_WINS not in held and results.count_wins(tx.db, player_id) >= MANY_WINS:
        earned.append(Badge.HUNDRED_WINS)
    if Badge.EVERY_VARIANT not in held and results.has_won_each(tx.db, player_id, reversed(FAMILY)):
        earned.append(Badge.EVERY_VARIANT)
    for badge in set(earned) - held.keys():
        badges.add(tx.db, player_id, badge, game.id, tx.now)


def award_for_streak(tx: Transaction, game: Game, player_id: int, streak: Streak) -> None:
    for badge, length in _STREAKS.items():
        if streak.best >= length:
            badges.add(tx.db, player_id, badge, game.id, tx.now)


def award_for_par(tx: Transaction, challenge: Challenge) -> None:
    """Reward those who finished before the solver had worked out par."""
    if challenge.allows_guests:
        return
    for entry in challenges.entries(tx.db, challenge):
        won = entry.status is Status.WON and not entry.assisted
        if not won or entry.guesses >= (challenge.par or 0):
            continue
        if Uncounted.RACED_ALONE not in results.uncounted_in(tx.db, entry.game_id).values():
            badges.add(tx.db, entry.player_id, Badge.BEAT_PAR, entry.game_id, tx.now)


def _found_a_word(game: Game, player_id: int) -> bool:
    return any(
        rows and rows[-1].wins and game.authors[len(rows) - 1].id == player_id
        for rows in game.play.rules.rows_by_board(game.play.rows)
    )


def _for_finder(game: Game, challenge: Challenge | None) -> Iterator[Badge]:
    rules, used = game.play.rules, len(game.play.rows)
    if used == 1:
        yield Badge.FIRST_TRY
    elif used == rules.limit:
        yield Badge.LAST_GUESS
    if rules.hard and used >= HARD_MODE_GUESSES:
        yield Badge.HARD_MODE
    has_yellow = any(ELSEWHERE in row.marks for row in game.play.rows)
    if rules.positional and used >= NO_YELLOWS_GUESSES and not has_yellow:
        yield Badge.NO_YELLOWS
    if challenge is not None and used < (challenge.par or 0):
        yield Badge.BEAT_PAR
