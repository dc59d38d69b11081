"""The streak board. It counts only dailies in the server's language, as its daily board does."""

from bot.game import days
from bot.game.days import Streak
from bot.game.language import Language
from bot.services import calendar
from bot.services.context import Transaction
from bot.services.lists import languages
from bot.storage.queries import begun_dailies, streaks
from bot.storage.queries.streaks import StoredStreak

MAX_DAYS_SINCE_WIN = 3
"""A streak can outlive its last win by a day of play, a day of grace and a time zone."""


def update(tx: Transaction, player_id: int, language: Language) -> Streak:
    """Call this whenever a daily ends. It returns the player's own streak, in any language."""
    status = calendar.daily_status(tx, player_id)
    streaks.save(tx.db, language.code, _count(tx, player_id, language, status.today))
    return status.streak


def in_server(tx: Transaction, server_id: int) -> dict[int, int]:
    """Return the length of each streak that is still going, by player."""
    since = days.daily_at(tx.now, "UTC") - MAX_DAYS_SINCE_WIN
    language = languages.of_server(tx, server_id)
    stored = streaks.in_server(tx.db, server_id, language.code, since)
    lengths = {each.player_id: _length_now(tx, each, language) for each in stored}
    return {player_id: length for player_id, length in lengths.items() if length}


def _length_now(tx: Transaction, stored: StoredStreak, language: Language) -> int:
    if stored.last_won >= days.daily_at(tx.now, days.EASTMOST_ZONE) - 1:
        return stored.length
    today = calendar.daily_status(tx, stored.player_id).today
    if stored.last_won >= today - 1:
        return stored.length
    # The streak has lapsed, unless yesterday's daily is still being played.
    return _count(tx, stored.player_id, language, today).length


def _count(tx: Transaction, player_id: int, language: Language, today: int) -> StoredStreak:
    scores = streaks.scores_in(tx.db, player_id, language.code)
    won = {number for number, score in scores.items() if score.points and number <= today + 1}
    undecided = {
        each.number
        for each in begun_dailies.of_player(tx.db, player_id)
        if each.on_its_day and each.open and each.language == language.code
    }
    if today not in scores:
        undecided.add(today)
    last_won = max(won, default=0)
    length = days.streak(won, max(today, last_won), undecided).current
    return StoredStreak(player_id, last_won, length)
