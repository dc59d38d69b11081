"""Keeping the daily's word out of challenges and their clues."""

from bot.game import days, riddle
from bot.services.context import Transaction
from bot.services.errors import NotAllowed
from bot.storage.queries import games, live_dailies, tombstones
from bot.storage.queries.live_dailies import LiveDaily
from wordlists.languages import language

_DAYS_TO_FINISH = 2
"""A daily that was begun on its day has expired this many days later."""


def check_secret(tx: Transaction, player_id: int, secret: str) -> None:
    if _spoils_a_daily(tx, player_id, secret):
        raise NotAllowed("That word gives away a daily that others can still play. Send another.")


def check_clue(tx: Transaction, player_id: int, clue: str | None) -> None:
    if clue and _spoils_a_daily(tx, player_id, clue):
        raise riddle.BadClue(
            "Your clue gives away a daily that others can still play. Start again with a new clue."
        )


def _spoils_a_daily(tx: Transaction, player_id: int, text: str) -> bool:
    """Only a daily that the player has finished counts, or the refusal would tell them its word."""
    oldest_today = days.daily_at(tx.now, days.WESTMOST_ZONE)
    return any(
        riddle.gives_away(text, daily.secret, language(daily.language))
        and _has_finished(tx, player_id, daily)
        and (daily.number >= oldest_today or live_dailies.is_being_played(tx.db, daily.puzzle_id))
        for daily in live_dailies.since(tx.db, oldest_today - _DAYS_TO_FINISH)
    )


def _has_finished(tx: Transaction, player_id: int, daily: LiveDaily) -> bool:
    if game := games.of_player_on_puzzle(tx.db, daily.puzzle_id, player_id):
        return not game.open
    return tombstones.has_tombstone(tx.db, player_id, daily.puzzle_id)
