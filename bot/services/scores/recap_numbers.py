"""Working out which puzzle a recap from the official Wordle app is about.

The recap's text has no puzzle number. The app posts it when the first player starts the next
puzzle, so players in different time zones can cause two recaps on one of the server's days.
"""

from datetime import timedelta

from bot.game import days, pasted
from bot.services.context import Transaction
from bot.storage.queries import servers, wordle_recaps
from bot.storage.queries.wordle_recaps import SeenRecap


def assign(
    tx: Transaction,
    server_id: int | None,
    channel_id: int,
    message_id: int,
    posted_at: float,
    streak: int | None,
) -> int:
    """Return the puzzle's number, and remember it for numbering the channel's other recaps."""
    zone = "UTC" if server_id is None else servers.load(tx.db, server_id).zone
    number = pasted.wordle_on(days.local_date(posted_at, zone) - timedelta(days=1))
    if server_id is not None:
        if known := wordle_recaps.nearest(tx.db, channel_id, message_id):
            number = _number_beside(known, SeenRecap(message_id, streak, number))
        wordle_recaps.add(tx.db, server_id, channel_id, SeenRecap(message_id, streak, number))
    return number


def _number_beside(known: SeenRecap, by_date: SeenRecap) -> int:
    """Correct a number that came from the date, by at most one day, to fit a known recap."""
    if known.message_id == by_date.message_id:
        return known.number
    if known.streak is not None and by_date.streak is not None:
        number = known.number + by_date.streak - known.streak
    elif known.message_id < by_date.message_id:
        number = max(by_date.number, known.number + 1)
    else:
        number = min(by_date.number, known.number - 1)
    return number if abs(number - by_date.number) <= 1 else by_date.number
