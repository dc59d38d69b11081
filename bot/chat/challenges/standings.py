"""The list of those who have finished a challenge or a race, and of those who are still racing."""

from bot.chat.drawing.progress import progress
from bot.chat.drawing.text import duration, join_with_dots, lines, player_name
from bot.chat.play.board_style import short_name
from bot.locales.translation import gettext, ngettext
from bot.model.challenges import Entry
from bot.model.games import Status
from bot.services.challenges.cards import Card

MAX_LISTED = 15
LONGEST_NAME = 12
"""The most of a name that fits on a phone beside a row of marks."""
_NO_RANK = "\N{EN DASH}"


def standings(shown: Card) -> str:
    """Only those who found the secret have a rank. They come first among the finishers."""
    rules = shown.challenge.rules
    rows = [
        f"{rank_label(rank if entry.status is Status.WON else None)} "
        f"**{player_name(entry.name, max_emoji=0)}** · {result(entry, rules.limit)}"
        for rank, entry in enumerate(shown.finishers[:MAX_LISTED], 1)
    ]
    more = len(shown.finishers) - len(rows)
    rows += [
        f"{progress(rules, racer.marks)} **{short_name(racer.name, LONGEST_NAME)}**"
        for racer in shown.racers[: MAX_LISTED - len(rows)]
    ]
    return lines(
        *rows,
        ngettext("and {count} more under `Results`", "and {count} more under `Results`", more)
        if more
        else None,
    )


def rank_label(rank: int | None) -> str:
    return f"`{rank or _NO_RANK:>2}`"


def result(entry: Entry, limit: int) -> str:
    won = entry.status is Status.WON
    return join_with_dots(
        f"{entry.guesses if won else 'X'}/{limit}",
        duration(entry.seconds) if won else None,
        gettext("assisted") if entry.assisted else None,
    )
