"""A player's figures, for `/stats`."""

from bot.chat.drawing.renderers.theme import Theme
from bot.chat.drawing.reply import File, Reply, panel, with_picture
from bot.chat.drawing.text import join_with_dots, lines, paragraphs, player_name
from bot.chat.scores import badges
from bot.chat.scores.wordle_results import TOO_LATE
from bot.game.family import FAMILY
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, number, percent, pgettext, translate
from bot.services.scores.stats import Stats, Tally


def stats(name: str, found: Stats, picture: bytes) -> Reply:
    tally, streak = found.standard, found.daily.streak
    text_only = found.theme == Theme.TEXT
    description = paragraphs(
        lines(
            f"**{player_name(name)}**",
            _figures(tally)
            if found.variants
            else gettext("No games finished yet. `/play` starts one."),
            gettext(
                "Daily streak **{current}** · best **{best}**",
                current=streak.current,
                best=streak.best,
            ),
            gettext("Matches won **{won}**", won=found.matches_won) if found.matches_won else None,
            *((_spread(tally), _recent(found)) if text_only else ()),
        ),
        badges.earned(found.badges, text_only=text_only),
        *(
            lines(f"**{gettext(kind.title)}**", _figures(other), _average(other))
            for variant, kind in FAMILY.items()
            if kind is not Rules and (other := found.variants.get(variant))
        ),
        lines(
            gettext("**Wordle** (self-reported)"),
            _figures(found.wordle),
            _spread(found.wordle),
            _late(found.late_results),
        )
        if found.wordle.played
        else None,
        "-# "
        + gettext(
            "These points are a personal record. Some count on no leaderboard, such as those from "
            "practice, from DMs, or from games beyond a server's daily limit."
        )
        if found.wordle.points or any(each.points for each in found.variants.values())
        else None,
    )
    embed = panel(join_with_dots(gettext(Rules.title), pgettext("title", "Stats")), description)
    alt = lines(
        _figures(tally),
        gettext("Daily streak {current}, best {best}", current=streak.current, best=streak.best),
    )
    alt = lines(alt, _spread(tally), _recent(found)).replace("*", "").replace("\n", ". ")
    return with_picture(Reply(embed=embed), File("stats.png", picture, alt))


def _figures(tally: Tally) -> str:
    return join_with_dots(
        gettext("Played **{played}**", played=tally.played),
        gettext("Won **{won}** ({rate})", won=tally.won, rate=percent(tally.win_rate / 100)),
        gettext("Points **{points}**", points=tally.points),
    )


def _late(count: int) -> str | None:
    if not count:
        return None
    unscored = ngettext(
        "{count} result earned no points.", "{count} results earned no points.", count
    )
    return f"{unscored} {translate(TOO_LATE)}"


def _spread(tally: Tally) -> str | None:
    # Translators: "4 in 3 guesses" means that four games were each won with three guesses.
    wins = [
        ngettext("{games} in {count} guess", "{games} in {count} guesses", used, games=games)
        for used, games in tally.spread.items()
    ]
    return gettext("Wins: {wins}", wins=", ".join(wins)) if wins else None


def _average(tally: Tally) -> str | None:
    if not tally.won:
        return None
    mean = sum(used * games for used, games in tally.spread.items()) / tally.won
    return gettext(
        "Guesses to win: {average} on average, and {best} at best",
        average=number(mean, 1),
        best=min(tally.spread),
    )


def _recent(found: Stats) -> str | None:
    scores = [found.daily.scores[day] for day in found.calendar if day in found.daily.scores]
    won = sum(score.won_in > 0 for score in scores)
    return (
        gettext("Recent dailies: {won} won, {lost} lost", won=won, lost=len(scores) - won)
        if scores
        else None
    )
