"""Which results count on a server's leaderboards."""

from bot.game import days
from bot.model.games import Game, Mode
from bot.model.scores import COUNTED_A_DAY, LeaderboardKind, Score, Uncounted
from bot.services import access
from bot.services.context import Transaction
from bot.services.daily import cards as daily_cards
from bot.services.lists import languages
from bot.storage.queries import challenges, credits, daily_servers, players, results, servers


def credit_daily(tx: Transaction, game: Game, player_id: int, server_id: int, score: Score) -> None:
    assert game.daily is not None and game.ended_at is not None
    if game.ended_at < credits.cleared_at(tx.db, server_id, player_id):
        return
    at = days.moment_of(days.date_of(game.daily))
    # A server that changes its language must not count two dailies of one day.
    in_its_language = game.play.rules.language == languages.of_server(tx, server_id)
    if not in_its_language or credits.has_daily(tx.db, server_id, player_id, at):
        return
    credits.add(tx.db, server_id, LeaderboardKind.DAILY, player_id, at, game.id, score)
    scored = score.points > 0 and not access.is_banned(tx, server_id, player_id)
    daily_cards.note_finish(tx, server_id, game.daily, scored=scored)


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
    # A race's first result counts from now, because the week of its finish may have its podium.
    at = tx.now if game.mode is Mode.RACE else game.ended_at
    if game.server_id is None or at is None or not game.is_ranked:
        return
    if game.mode is Mode.RACE and _was_reset_since(tx, game, game.server_id, player_id):
        return
    challenge = challenges.by_puzzle(tx.db, game.puzzle_id)
    kind = LeaderboardKind.GAMES if challenge is None else LeaderboardKind.CHALLENGES
    zone = servers.load(tx.db, game.server_id).zone
    midnight = days.moment_of(days.local_date(at, zone), zone)
    setters = credits.setters_since(tx.db, game.server_id, kind, player_id, midnight)
    setter = challenge.setter_id if challenge is not None and not challenge.race else None
    if len(setters) >= COUNTED_A_DAY:
        results.set_uncounted(tx.db, player_id, game.id, Uncounted.DAILY_LIMIT)
    elif setter is not None and setter in setters:
        results.set_uncounted(tx.db, player_id, game.id, Uncounted.SAME_SETTER)
    else:
        credits.add(tx.db, game.server_id, kind, player_id, at, game.id, score)


def _was_reset_since(tx: Transaction, game: Game, server_id: int, player_id: int) -> bool:
    if game.ended_at is None or not players.is_member(tx.db, player_id, server_id):
        return False
    return game.ended_at < credits.cleared_at(tx.db, server_id, player_id)
