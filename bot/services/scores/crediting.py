"""Which results count on a server's leaderboards."""

from bot.game import days
from bot.model.games import Game, Mode
from bot.model.scores import LeaderboardKind, Score
from bot.services.context import Transaction
from bot.services.daily import cards as daily_cards
from bot.services.lists import languages
from bot.storage.queries import challenges, credits, daily_servers, servers

COUNTED_A_DAY = 10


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


def credit(tx: Transaction, game: Game, player_id: int, score: Score) -> None:
    if game.mode is Mode.DAILY:
        for server_id in daily_servers.of_game(tx.db, game.id):
            credit_daily(tx, game, player_id, server_id, score)
    elif game.mode not in (Mode.ARCHIVE, Mode.PRACTICE):
        _credit_game(tx, game, player_id, score)


def _credit_game(tx: Transaction, game: Game, player_id: int, score: Score) -> None:
    """Count a game on its server's leaderboard, unless the player has reached a daily limit.

    Ten games count each day, and one challenge from each setter, so that points cannot be farmed.
    """
    rules, at = game.play.rules, game.ended_at
    if game.server_id is None or at is None or not rules.ranked or rules.has_own_words:
        return
    challenge = challenges.by_puzzle(tx.db, game.puzzle_id)
    kind = LeaderboardKind.GAMES if challenge is None else LeaderboardKind.CHALLENGES
    zone = servers.load(tx.db, game.server_id).zone
    midnight = days.moment_of(days.local_date(at, zone), zone)
    setters = credits.setters_since(tx.db, game.server_id, kind, player_id, midnight)
    setter = challenge.setter_id if challenge is not None and not challenge.race else None
    if len(setters) < COUNTED_A_DAY and (setter is None or setter not in setters):
        credits.add(tx.db, game.server_id, kind, player_id, at, game.id, score)
