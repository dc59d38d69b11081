"""How games and challenges end, and what is scored when they do."""

from bot.game import days
from bot.model.challenges import Challenge, Stage
from bot.model.games import Game, Mode, Status
from bot.model.scores import LeaderboardKind, Score
from bot.services.context import Transaction
from bot.services.daily import cards as daily_cards
from bot.services.daily import streaks
from bot.services.lists import languages
from bot.services.scores import badges, scoring
from bot.storage.queries import challenges, credits, daily_servers, games, results, servers

COUNTED_A_DAY = 10
MAX_FINISH_PINGS = 3
"""The setter of a code hears of this many finishers, however many people play it."""
EXPIRED_A_BATCH = 50
"""A transaction ends no more games than this, so that no guess waits long for it."""


def finish(tx: Transaction, game: Game, status: Status) -> Game:
    ended_at = tx.now if game.expires_at is None else min(tx.now, game.expires_at)
    game = game._replace(status=status, ended_at=ended_at)
    games.end(tx.db, game)
    challenge = challenges.by_puzzle(tx.db, game.puzzle_id)
    daily = game.daily if game.mode is Mode.DAILY else None
    for player_id, score in scoring.scores(tx, game).items():
        results.add(tx.db, player_id, game.id, game.play.rules.name, score, daily)
        if daily is not None:
            badges.award_for_streak(tx, game, player_id, streaks.update(tx, player_id))
            for server_id in daily_servers.of_game(tx.db, game.id):
                credit_daily(tx, game, player_id, server_id, score)
        elif game.mode not in (Mode.ARCHIVE, Mode.PRACTICE):
            _credit(tx, game, challenge, player_id, ended_at, score)
        badges.award_for_game(tx, game, challenge, player_id, score)
    if challenge is not None:
        duel = challenge.opponent_id is not None
        challenges.revise(tx.db, challenge.id, Stage.CLOSED if duel else None)
        if status is not Status.EXPIRED and _setter_should_hear(tx, challenge):
            challenges.set_ping_due(tx.db, challenge.id, True)
    return game


def close(tx: Transaction, challenge: Challenge) -> None:
    """Close a challenge or race. Unfinished games count as losses, except in a race."""
    assert challenge.puzzle_id is not None
    for game in games.unfinished_on(tx.db, challenge.puzzle_id):
        finish(tx, game, Status.VOID if challenge.race else Status.EXPIRED)
    challenges.revise(tx.db, challenge.id, Stage.CLOSED)
    if challenge.race and challenges.count_finishers(tx.db, challenge):
        challenges.set_ping_due(tx.db, challenge.id, True)


def expire_games_of(tx: Transaction, player_id: int) -> None:
    """End this player's overdue games. Everyone else's are left to upkeep."""
    for game in games.overdue_of(tx.db, player_id, tx.now):
        _expire(tx, game)


def expire_batch(tx: Transaction) -> bool:
    """End some overdue games, or else close some overdue challenges. Returns False when done."""
    if overdue := games.overdue(tx.db, tx.now, EXPIRED_A_BATCH):
        for game in overdue:
            _expire(tx, game)
        return True
    # A game expires with its challenge, so these challenges have no unfinished game left.
    closing = challenges.overdue(tx.db, tx.now, EXPIRED_A_BATCH)
    for challenge in closing:
        close(tx, challenge)
    return bool(closing)


def _setter_should_hear(tx: Transaction, challenge: Challenge) -> bool:
    if challenge.race or challenge.setter_id is None:
        return False
    if challenge.opponent_id is not None:
        return True
    if challenge.has_live_card:
        return False
    return challenges.count_finishers(tx.db, challenge) <= MAX_FINISH_PINGS


def _expire(tx: Transaction, game: Game) -> None:
    finish(tx, game, Status.VOID if game.mode is Mode.RACE else Status.EXPIRED)


def credit_daily(tx: Transaction, game: Game, player_id: int, server_id: int, score: Score) -> None:
    assert game.daily is not None and game.ended_at is not None
    if game.ended_at < credits.cleared_at(tx.db, server_id, player_id, tx.now):
        return
    at = days.moment_of(days.date_of(game.daily))
    # A server that changes its language must not count two dailies of one day.
    in_its_language = game.play.rules.language == languages.of_server(tx, server_id)
    if not in_its_language or credits.has_daily(tx.db, server_id, player_id, at):
        return
    credits.add(tx.db, server_id, LeaderboardKind.DAILY, player_id, at, game.id, score)
    daily_cards.note_finish(tx, server_id, game.daily)


def _credit(
    tx: Transaction,
    game: Game,
    challenge: Challenge | None,
    player_id: int,
    at: float,
    score: Score,
) -> None:
    """Count a game on its server's leaderboard, unless the player has reached a daily limit.

    Ten games count each day, and one challenge from each setter, so that points cannot be farmed.
    """
    rules = game.play.rules
    if game.server_id is None or not rules.ranked or rules.has_own_words:
        return
    kind = LeaderboardKind.GAMES if challenge is None else LeaderboardKind.CHALLENGES
    zone = servers.load(tx.db, game.server_id).zone
    midnight = days.moment_of(days.local_date(at, zone), zone)
    setters = credits.setters_since(tx.db, game.server_id, kind, player_id, midnight)
    setter = challenge.setter_id if challenge is not None and not challenge.race else None
    if len(setters) < COUNTED_A_DAY and (setter is None or setter not in setters):
        credits.add(tx.db, game.server_id, kind, player_id, at, game.id, score)
