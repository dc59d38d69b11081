"""A page of a server's leaderboard, with menus for the other boards and periods."""

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.menus import Menu
from bot.chat.drawing.paging import page_buttons, page_label
from bot.chat.drawing.reply import Reply, panel
from bot.chat.drawing.text import join_with_dots, lines, paragraphs, player_name
from bot.game.messages import N_
from bot.locales.translation import gettext, ngettext, pgettext
from bot.model.scores import LeaderboardKind
from bot.services.scores.leaderboards import Leaderboard, Rank
from bot.wording import leaderboards as wording

HOW_TO_JOIN = {
    LeaderboardKind.GAMES: N_("Start a game with `/play`."),
    LeaderboardKind.CHALLENGES: N_("Set a `/challenge` or start a `/race`."),
    LeaderboardKind.DAILY: N_("Play today's with `/daily`."),
    LeaderboardKind.WORDLE: N_("Paste a Wordle result, then pick Apps → **Record result** on it."),
    LeaderboardKind.STREAK: N_("Win today's `/daily` here to start a streak."),
}


def leaderboard(table: Leaderboard) -> Reply:
    kind, period = table.kind, table.period
    has_periods = not table.traits.ranks_streaks
    kinds = {each: gettext(label) for each, label in wording.KINDS.items()}
    periods = {each: gettext(label) for each, label in wording.PERIODS.items()}
    embed = panel(
        join_with_dots(
            pgettext("title", "Leaderboard"), kinds[kind], periods[period] if has_periods else None
        ),
        paragraphs(lines(*(_row(table, rank) for rank in table.ranks)), _own_place(table)),
        join_with_dots(*wording.scoring(table), page_label(table.page, table.pages)),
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
    if not wording.can_be_joined(table):
        return wording.absence(table)
    return f"{wording.absence(table)} {gettext(HOW_TO_JOIN[table.kind])}"


def _row(table: Leaderboard, rank: Rank) -> str:
    player = f"`{rank.rank:>2}` **{player_name(rank.name)}**"
    return join_with_dots(player, *wording.figures(table, rank.total))
