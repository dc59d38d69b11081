"""A player's figures, and a server's leaderboard."""

from bot.game.days import Period
from bot.game.family import FAMILY
from bot.game.play import WIN_POINTS
from bot.game.rules import Rules
from bot.services.scores.leaderboards import Leaderboard, Rank
from bot.services.scores.stats import Stats, Tally
from bot.storage.queries.credits import LeaderboardKind
from bot.ui.dispatch.actions import Action
from bot.ui.reply import File, Reply, panel
from bot.ui.screens.paging import page_buttons
from bot.ui.text import count, escape, join_with_dots, lines, paragraphs

_PERIODS = {Period.WEEK: "This week", Period.MONTH: "This month", Period.ALL: "All time"}
_HOW_TO_JOIN = {
    LeaderboardKind.GAMES: "Start a game with `/play`.",
    LeaderboardKind.CHALLENGES: "Set a `/challenge` or start a `/race`.",
    LeaderboardKind.DAILY: "Play today's with `/daily`.",
    LeaderboardKind.WORDLE: "Paste a Wordle result, then pick Apps → **Record result** on it.",
}


def stats(name: str, found: Stats, picture: bytes) -> Reply:
    tally, streak = found.standard, found.daily.streak
    description = paragraphs(
        lines(
            f"**{escape(name)}**",
            _figures(tally) if tally.played else "No games finished yet. `/play` starts one.",
            f"Daily streak **{streak.current}** · best **{streak.best}**",
            _spread(tally),
            _recent(found),
        ),
        *(
            lines(f"**{kind.title}**", _figures(other), _spread(other))
            for variant, kind in FAMILY.items()
            if kind is not Rules and (other := found.variants.get(variant))
        ),
        lines("**Wordle** (self-reported)", _figures(found.wordle), _spread(found.wordle))
        if found.wordle.played
        else None,
    )
    embed = panel(join_with_dots(Rules.title, "Stats"), description)
    alt = lines(_figures(tally), f"Daily streak {streak.current}, best {streak.best}")
    alt = lines(alt, _spread(tally), _recent(found)).replace("*", "").replace("\n", ". ")
    embed.set_image(url="attachment://stats.png")
    return Reply(embed=embed, file=File("stats.png", picture, alt))


def leaderboard(table: Leaderboard) -> Reply:
    own = table.own
    if own is not None:
        you = f"You are ranked **{own.rank}** of {table.players:,}, with {_points(own)}."
    else:
        you = f"{'You are not' if table.ranks else 'Nobody is'} on this board yet. "
        you += _HOW_TO_JOIN[table.kind]
    embed = panel(
        join_with_dots("Leaderboard", table.kind.title(), _PERIODS[table.period]),
        paragraphs(lines(*map(_rank, table.ranks)), you),
        join_with_dots(
            "Self-reported" if table.kind is LeaderboardKind.WORDLE else None,
            f"A win scores {WIN_POINTS} minus the number of guesses",
            f"Page {table.page + 1} of {table.pages}" if table.pages > 1 else None,
        ),
    )

    def turn(page: int) -> str:
        return Action.LEADERBOARD.id(table.kind, table.period, page)

    return Reply(embed=embed, buttons=page_buttons(table.page, table.pages, turn))


def _figures(tally: Tally) -> str:
    return join_with_dots(
        f"Played **{tally.played:,}**",
        f"Won **{tally.won:,}** ({tally.win_rate}%)",
        f"Points **{tally.points:,}**",
    )


def _spread(tally: Tally) -> str | None:
    wins = [f"{games:,} in {count(used, 'guess')}" for used, games in tally.spread.items()]
    return f"Wins: {', '.join(wins)}" if wins else None


def _recent(found: Stats) -> str | None:
    scores = [found.daily.scores[day] for day in found.calendar if day in found.daily.scores]
    won = sum(score.won_in > 0 for score in scores)
    return f"Recent dailies: {won} won, {len(scores) - won} lost" if scores else None


def _rank(rank: Rank) -> str:
    total = rank.total
    record = f"won {total.won:,}/{total.played:,}"
    return join_with_dots(f"`{rank.rank:>2}` **{escape(rank.name)}**", _points(rank), record)


def _points(rank: Rank) -> str:
    return count(rank.total.points, "point")
