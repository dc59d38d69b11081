"""A page of a server's leaderboard, with menus for the other boards and periods."""

from bot.game.days import Period
from bot.game.play import WIN_POINTS
from bot.services.scores.leaderboards import Leaderboard, Rank
from bot.storage.queries.credits import LeaderboardKind
from bot.ui.dispatch.actions import Action
from bot.ui.menus import Menu
from bot.ui.reply import Reply, panel
from bot.ui.screens.paging import page_buttons
from bot.ui.text import count, escape, join_with_dots, lines, paragraphs

KINDS = {
    LeaderboardKind.GAMES: "Games",
    LeaderboardKind.CHALLENGES: "Challenges",
    LeaderboardKind.DAILY: "Daily",
    LeaderboardKind.WORDLE: "Wordle",
    LeaderboardKind.STREAK: "Streak",
}
_PERIODS = {
    Period.WEEK: "This week",
    Period.LAST_WEEK: "Last week",
    Period.MONTH: "This month",
    Period.LAST_MONTH: "Last month",
    Period.ALL: "All time",
}
_HOW_TO_JOIN = {
    LeaderboardKind.GAMES: "Start a game with `/play`.",
    LeaderboardKind.CHALLENGES: "Set a `/challenge` or start a `/race`.",
    LeaderboardKind.DAILY: "Play today's with `/daily`.",
    LeaderboardKind.WORDLE: "Paste a Wordle result, then pick Apps → **Record result** on it.",
    LeaderboardKind.STREAK: "Win today's `/daily` here to start a streak.",
}


def leaderboard(table: Leaderboard) -> Reply:
    kind, period = table.kind, table.period
    has_periods = kind is not LeaderboardKind.STREAK
    embed = panel(
        join_with_dots("Leaderboard", KINDS[kind], _PERIODS[period] if has_periods else None),
        paragraphs(lines(*(_row(kind, rank) for rank in table.ranks)), _own_place(table)),
        join_with_dots(
            "Self-reported" if kind is LeaderboardKind.WORDLE else None,
            f"A win scores {WIN_POINTS} minus the number of guesses"
            if has_periods
            else "Dailies won in a row, up to today",
            f"Page {table.page + 1} of {table.pages}" if table.pages > 1 else None,
        ),
    )
    menus = [Menu(Action.CHOOSE_BOARD.id(period), "Board", KINDS, kind)]
    if has_periods:
        menus.append(Menu(Action.CHOOSE_PERIOD.id(kind), "Period", _PERIODS, period))
    pages = page_buttons(
        table.page, table.pages, lambda to: Action.LEADERBOARD.id(kind, period, to)
    )
    return Reply(embed=embed, buttons=pages, menus=menus)


def _own_place(table: Leaderboard) -> str:
    if (own := table.own) is not None:
        score = _score(table.kind, own)
        return f"You are ranked **{own.rank}** of {table.players:,}, with {score}."
    if table.period.is_over and table.kind is not LeaderboardKind.STREAK:
        return (
            "You have no score in this period."
            if table.ranks
            else "Nobody has a score in this period."
        )
    absent = "You are not on this board yet." if table.ranks else "Nobody is on this board yet."
    return f"{absent} {_HOW_TO_JOIN[table.kind]}"


def _row(kind: LeaderboardKind, rank: Rank) -> str:
    total = rank.total
    record = None if kind is LeaderboardKind.STREAK else f"won {total.won:,}/{total.played:,}"
    return join_with_dots(f"`{rank.rank:>2}` **{escape(rank.name)}**", _score(kind, rank), record)


def _score(kind: LeaderboardKind, rank: Rank) -> str:
    return count(rank.total.points, "day" if kind is LeaderboardKind.STREAK else "point")
