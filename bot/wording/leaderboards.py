"""The names of a server's leaderboards and their periods, and how each is scored."""

from bot.game.days import Period
from bot.game.messages import N_
from bot.game.play import WIN_POINTS
from bot.locales.translation import gettext, ngettext
from bot.model.scores import LeaderboardKind, Total
from bot.services.scores.leaderboards import Leaderboard

KINDS = {
    LeaderboardKind.GAMES: N_("Games"),
    LeaderboardKind.CHALLENGES: N_("Challenges"),
    LeaderboardKind.DAILY: N_("Daily"),
    LeaderboardKind.WORDLE: N_("Wordle"),
    LeaderboardKind.STREAK: N_("Streak"),
}
PERIODS = {
    Period.WEEK: N_("This week"),
    Period.LAST_WEEK: N_("Last week"),
    Period.MONTH: N_("This month"),
    Period.LAST_MONTH: N_("Last month"),
    Period.ALL: N_("All time"),
}


def scoring(table: Leaderboard) -> list[str]:
    if table.traits.ranks_streaks:
        return [gettext("Dailies won in a row, up to today")]
    rule = gettext("A win scores {points} minus the number of guesses", points=WIN_POINTS)
    return [gettext("Self-reported"), rule] if table.traits.self_reported else [rule]


def figures(table: Leaderboard, total: Total) -> list[str]:
    """The figure that decides the rank comes first."""
    if table.traits.ranks_streaks:
        return [ngettext("{count} day", "{count} days", total.points)]
    return [
        ngettext("{count} point", "{count} points", total.points),
        gettext("won {won}/{played}", won=total.won, played=total.played),
    ]


def can_be_joined(table: Leaderboard) -> bool:
    return table.traits.ranks_streaks or not table.period.is_over


def absence(table: Leaderboard) -> str:
    """Tell a player who is not on the board that they are not."""
    if can_be_joined(table):
        if table.ranks:
            return gettext("You are not on this board yet.")
        return gettext("Nobody is on this board yet.")
    if table.ranks:
        return gettext("You have no score in this period.")
    return gettext("Nobody has a score in this period.")
