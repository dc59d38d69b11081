"""The list of those who have finished a challenge or a race."""

from bot.chat.drawing.text import duration, join_with_dots, lines, player_name
from bot.locales.translation import gettext
from bot.model.challenges import Entry
from bot.model.games import Status
from bot.services.challenges.cards import Card

MAX_LISTED = 15
_NO_RANK = "\N{EN DASH}"


def standings(shown: Card) -> str:
    """Only those who found the secret have a rank. They come first among the finishers."""
    limit = shown.challenge.rules.limit
    rows = [
        f"`{rank if entry.status is Status.WON else _NO_RANK:>2}` "
        f"**{player_name(entry.name, max_emoji=0)}** · {result(entry, limit)}"
        for rank, entry in enumerate(shown.finishers[:MAX_LISTED], 1)
    ]
    more = len(shown.finishers) - len(rows)
    return lines(*rows, gettext("and {more} more under `Results`", more=more) if more else None)


def result(entry: Entry, limit: int) -> str:
    won = entry.status is Status.WON
    return join_with_dots(
        f"{entry.guesses if won else 'X'}/{limit}",
        duration(entry.seconds) if won else None,
        gettext("assisted") if entry.assisted else None,
    )
