"""A player's figures, for `/stats`."""

from bot.game.family import FAMILY
from bot.game.rules import Rules
from bot.services.scores.stats import Stats, Tally
from bot.ui.renderers.theme import Theme
from bot.ui.reply import File, Reply, panel, with_picture
from bot.ui.screens import badges
from bot.ui.text import count, escape, join_with_dots, lines, paragraphs


def stats(name: str, found: Stats, picture: bytes) -> Reply:
    tally, streak = found.standard, found.daily.streak
    text_only = found.theme == Theme.TEXT
    description = paragraphs(
        lines(
            f"**{escape(name)}**",
            _figures(tally) if tally.played else "No games finished yet. `/play` starts one.",
            f"Daily streak **{streak.current}** · best **{streak.best}**",
            *((_spread(tally), _recent(found)) if text_only else ()),
        ),
        badges.earned(found.badges, text_only),
        *(
            lines(f"**{kind.title}**", _figures(other), _average(other))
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
    return with_picture(Reply(embed=embed), File("stats.png", picture, alt))


def _figures(tally: Tally) -> str:
    return join_with_dots(
        f"Played **{tally.played:,}**",
        f"Won **{tally.won:,}** ({tally.win_rate}%)",
        f"Points **{tally.points:,}**",
    )


def _spread(tally: Tally) -> str | None:
    wins = [f"{games:,} in {count(used, 'guess')}" for used, games in tally.spread.items()]
    return f"Wins: {', '.join(wins)}" if wins else None


def _average(tally: Tally) -> str | None:
    if not tally.won:
        return None
    mean = sum(used * games for used, games in tally.spread.items()) / tally.won
    return f"Guesses to win: {mean:.1f} on average, and {min(tally.spread)} at best"


def _recent(found: Stats) -> str | None:
    scores = [found.daily.scores[day] for day in found.calendar if day in found.daily.scores]
    won = sum(score.won_in > 0 for score in scores)
    return f"Recent dailies: {won} won, {len(scores) - won} lost" if scores else None
