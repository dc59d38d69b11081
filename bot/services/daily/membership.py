"""What the bot learns about who has left a server, and what that does to dailies played in DMs."""

from collections.abc import Collection

from bot.game import days
from bot.model.scores import LeaderboardKind
from bot.services.context import Actor, Transaction
from bot.services.daily.day_results import finishers_of
from bot.services.revisions import revise_daily_cards
from bot.storage.queries import credits, daily_servers, winning_days

DAYS_BACK = 3
"""A daily can still be finished this many days after its date in UTC."""


def known_to_have_left(tx: Transaction, actor: Actor) -> frozenset[int]:
    """Return those who were gone from the player's server when Discord was last asked."""
    return frozenset(daily_servers.departed(tx.db, actor.place.server_id or 0))


def record_lookup(
    tx: Transaction, server_id: int, present: Collection[int], absent: Collection[int]
) -> None:
    """Store Discord's answer. A daily from a DM is taken back if its player is not a member."""
    departed = daily_servers.departed(tx.db, server_id)
    for player_id in departed.intersection(present) | (set(absent) - departed):
        daily_servers.set_departed(tx.db, server_id, player_id, departed=player_id in absent)
    today = days.daily_at(tx.now, "UTC")
    for number in range(today - DAYS_BACK, today + 2):
        for game_id, player_id in daily_servers.unconfirmed(tx.db, server_id, number).items():
            if player_id in present:
                daily_servers.confirm(tx.db, game_id, server_id)
            elif player_id in absent:
                daily_servers.remove(tx.db, game_id, server_id)
                _take_back(tx, server_id, player_id, number)


def _take_back(tx: Transaction, server_id: int, player_id: int, number: int) -> None:
    if not credits.remove_daily(tx.db, server_id, player_id, days.moment_of(days.date_of(number))):
        return
    others = finishers_of(tx, server_id, LeaderboardKind.DAILY, number)
    if not any(each.score.points for each in others):
        winning_days.remove(tx.db, server_id, number)
    revise_daily_cards(tx, server_id, number)
