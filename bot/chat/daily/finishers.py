"""Listing the players of one day's puzzle, with a line for each score."""

from collections.abc import Sequence
from itertools import groupby

from bot.chat.drawing.pictures.grids import drawable_name
from bot.chat.drawing.text import lines, player_name, size
from bot.locales.translation import gettext, ngettext
from bot.model.scores import Finisher, Score
from bot.services.daily.day_results import Grid, rank_of

_LONGEST_NAME = 20
_NAMES_A_LINE = 150
"""The most characters of names on a line, unless they have grids. Every line can be full."""


def by_score(finishers: Sequence[Finisher], grids: Sequence[Grid] = ()) -> str:
    """A player who has a grid in the picture is always listed, and comes first."""
    numbers = {grid.finisher: number for number, grid in enumerate(grids, 1)}
    ranked = sorted(finishers, key=lambda each: (rank_of(each.score), each not in numbers))
    drawn: list[str] = []
    for _, found in groupby(ranked, key=lambda each: rank_of(each.score)):
        group = list(found)
        numbered = [_with_grid(each.name, numbers[each]) for each in group if each in numbers]
        listed = names([each.name for each in group if each not in numbers], numbered)
        score = group[0].score
        crown = "👑 " if not drawn and score.points else ""
        drawn.append(f"{crown}**{_label(score)}** {listed}")
    return lines(*drawn)


def names(optional: Sequence[str], always: Sequence[str] = ()) -> str:
    """List as many names as fit on a line, after those that are `always` shown."""
    shown = list(always)
    for place, name in enumerate(map(_plain, optional)):
        if size(", ".join([*shown, name])) > _NAMES_A_LINE:
            return ngettext(
                "{names} and {count} more",
                "{names} and {count} more",
                len(optional) - place,
                names=", ".join(shown),
            )
        shown.append(name)
    return ", ".join(shown)


def _with_grid(name: str, number: int) -> str:
    """A grid has a number in place of a name that the picture's fonts cannot draw."""
    return _plain(name) if drawable_name(name) else f"{_plain(name)} (#{number})"


def _plain(name: str) -> str:
    short = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
    return player_name(short, max_emoji=0)


def _label(score: Score) -> str:
    return gettext("Assisted") if score.assisted else f"{score.won_in or 'X'}/6"
