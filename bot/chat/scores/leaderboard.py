"""A page of a server's leaderboard, with menus for the other boards and periods."""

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

KINDS = {
    LeaderboardKind.GAMES: N_("Games"),
    LeaderboardKind.CHALLENGES: N_("Challenges"),
    LeaderboardKind.DAILY: N_("Daily"),
    LeaderboardKind.WORDLE: N_("Wordle"),
    LeaderboardKind.STREAK: N_("Streak"),
}
_PERIODS = {
    Period.WEEK: N_("This week"),
    Period.LAST_WEEK: N_("Last week"),
    Period.MONTH: N_("This month"),
    Period.LAST_MONTH: N_("Last month"),
    Period.ALL: N_("All time"),
}
_HOW_TO_JOIN = {
    LeaderboardKind.GAMES: N_("Start a game with `/play`."),
    LeaderboardKind.CHALLENGES: N_("Set a `/challenge` or start a `/race`."),
    LeaderboardKind.DAILY: N_("Play today's with `/daily`."),
    LeaderboardKind.WORDLE: N_("Paste a Wordle result, then pick Apps → **Record result** on it."),
    LeaderboardKind.STREAK: N_("Win today's `/daily` here to start a streak."),
}


def leaderboard(table: Leaderboard) -> Reply:
    kind, period = table.kind, table.period
    has_periods = kind is not LeaderboardKind.STREAK
    kinds = {each: gettext(label) for each, label in KINDS.items()}
    periods = {each: gettext(label) for each, label in _PERIODS.items()}
    embed = panel(
        join_with_dots(
            pgettext("title", "Leaderboard"), kinds[kind], periods[period] if has_periods else None
        ),
        paragraphs(lines(*(_row(kind, rank) for rank in table.ranks)), _own_place(table)),
        join_with_dots(
            gettext("Self-reported") if kind is LeaderboardKind.WORDLE else None,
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
        if table.kind is LeaderboardKind.STREAK:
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
    if table.period.is_over and table.kind is not LeaderboardKind.STREAK:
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
    return f"{absent} {gettext(_HOW_TO_JOIN[table.kind])}"


def _row(kind: LeaderboardKind, rank: Rank) -> str:
    total = rank.total
    record = (
        None
        if kind is LeaderboardKind.STREAK
        else gettext("won {won}/{played}", won=total.won, played=total.played)
    )
    return join_with_dots(
        f"`{rank.rank:>2}` **{player_name(rank.name)}**", _score(kind, rank), record
    )


def _score(kind: LeaderboardKind, rank: Rank) -> str:
    return (
        ngettext("{count} day", "{count} days", rank.total.points)
        if kind is LeaderboardKind.STREAK
        else ngettext("{count} point", "{count} points", rank.total.points)
    )
