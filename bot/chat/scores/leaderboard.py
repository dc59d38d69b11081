"""A page of a server's leaderboard, with menus for the other boards and periods."""

from typing import NamedTuple

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.menus import Menu
from bot.chat.drawing.paging import page_buttons
from bot.chat.drawing.reply import Reply, panel
from bot.chat.drawing.text import join_with_dots, lines, paragraphs, player_name
from bot.game.days import Period
from bot.game.messages import N_
from bot.game.play import WIN_POINTS
from bot.locales.translation import gettext, ngettext, pgettext
from bot.model.scores import LeaderboardKind
from bot.services.scores.leaderboards import Leaderboard, Rank


class Wording(NamedTuple):
    label: str
    how_to_join: str


WORDING = {
    LeaderboardKind.GAMES: Wording(N_("Games"), N_("Start a game with `/play`.")),
    LeaderboardKind.CHALLENGES: Wording(
        N_("Challenges"), N_("Set a `/challenge` or start a `/race`.")
    ),
    LeaderboardKind.DAILY: Wording(N_("Daily"), N_("Play today's with `/daily`.")),
    LeaderboardKind.WORDLE: Wording(
        N_("Wordle"), N_("Paste a Wordle result, then pick Apps → **Record result** on it.")
    ),
    LeaderboardKind.STREAK: Wording(
        N_("Streak"), N_("Win today's `/daily` here to start a streak.")
    ),
}
_PERIODS = {
    Period.WEEK: N_("This week"),
    Period.LAST_WEEK: N_("Last week"),
    Period.MONTH: N_("This month"),
    Period.LAST_MONTH: N_("Last month"),
    Period.ALL: N_("All time"),
}


def leaderboard(table: Leaderboard) -> Reply:
    kind, period = table.kind, table.period
    has_periods = not table.traits.ranks_streaks
    kinds = {each: gettext(wording.label) for each, wording in WORDING.items()}
    periods = {each: gettext(label) for each, label in _PERIODS.items()}
    embed = panel(
        join_with_dots(
            pgettext("title", "Leaderboard"), kinds[kind], periods[period] if has_periods else None
        ),
        paragraphs(lines(*(_row(table, rank) for rank in table.ranks)), _own_place(table)),
        join_with_dots(
            gettext("Self-reported") if table.traits.self_reported else None,
            gettext("A win scores {points} minus the number of guesses", points=WIN_POINTS)
            if has_periods
            else gettext("Dailies won in a row, up to today"),
            gettext("Page {page} of {pages}", page=table.page + 1, pages=table.pages)
            if table.pages > 1
            else None,
        ),
    )
    menus = [Menu(Action.CHOOSE_BOARD.id(period), pgettext("menu", "Board"), kinds, kind)]
    if has_periods:
        menus.append(
            Menu(Action.CHOOSE_PERIOD.id(kind), pgettext("menu", "Period"), periods, period)
        )
    pages = page_buttons(
        table.page, table.pages, lambda to: Action.LEADERBOARD.id(kind, period, to)
    )
    return Reply(embed=embed, buttons=pages, menus=menus)


def _own_place(table: Leaderboard) -> str:
    if (own := table.own) is not None:
        if table.traits.ranks_streaks:
            return ngettext(
                "You are ranked **{rank}** of {players}, with {count} day.",
                "You are ranked **{rank}** of {players}, with {count} days.",
                own.total.points,
                rank=own.rank,
                players=table.players,
            )
        return ngettext(
            "You are ranked **{rank}** of {players}, with {count} point.",
            "You are ranked **{rank}** of {players}, with {count} points.",
            own.total.points,
            rank=own.rank,
            players=table.players,
        )
    if table.period.is_over and not table.traits.ranks_streaks:
        return (
            gettext("You have no score in this period.")
            if table.ranks
            else gettext("Nobody has a score in this period.")
        )
    absent = (
        gettext("You are not on this board yet.")
        if table.ranks
        else gettext("Nobody is on this board yet.")
    )
    return f"{absent} {gettext(WORDING[table.kind].how_to_join)}"


def _row(table: Leaderboard, rank: Rank) -> str:
    player, total = f"`{rank.rank:>2}` **{player_name(rank.name)}**", rank.total
    if table.traits.ranks_streaks:
        return join_with_dots(player, ngettext("{count} day", "{count} days", total.points))
    return join_with_dots(
        player,
        ngettext("{count} point", "{count} points", total.points),
        gettext("won {won}/{played}", won=total.won, played=total.played),
    )
