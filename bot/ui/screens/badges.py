"""The names of the badges, their announcements, and the list of them in `/stats`."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.services.scores.badges import HARD_MODE_GUESSES, NO_YELLOWS_GUESSES, TEAM_PLAYER_POINTS
from bot.storage.queries.badges import Badge
from bot.ui.screens import finishers
from bot.ui.text import lines


class Look(NamedTuple):
    emoji: str
    name: str
    reason: str


LOOKS = {
    Badge.FIRST_TRY: Look("🎯", "First try", "Win with the first guess."),
    Badge.LAST_GUESS: Look("😅", "Close call", "Win with the last guess."),
    Badge.HARD_MODE: Look(
        "💪", "The hard way", f"Win a hard mode game of {HARD_MODE_GUESSES} or more guesses."
    ),
    Badge.NO_YELLOWS: Look(
        "🌿",
        "Right or nothing",
        f"Win a game of {NO_YELLOWS_GUESSES} or more guesses with no letter out of place.",
    ),
    Badge.BEAT_PAR: Look("⛳", "Under par", "Beat the solver in a challenge or a race."),
    Badge.TEAM_PLAYER: Look(
        "🤝", "Team player", f"Score {TEAM_PLAYER_POINTS} points for helping in one shared game."
    ),
    Badge.STREAK_7: Look("🔥", "Seven days", "Win the daily 7 days in a row."),
    Badge.STREAK_30: Look("🌙", "Thirty days", "Win the daily 30 days in a row."),
    Badge.STREAK_100: Look("💎", "A hundred days", "Win the daily 100 days in a row."),
    Badge.HUNDRED_WINS: Look("💯", "A hundred wins", "Score in 100 games."),
    Badge.EVERY_VARIANT: Look("🧩", "All-rounder", "Score in Word Code and in every variant."),
    Badge.CHAMPION: Look("🏆", "Champion", "Win a week in a server."),
}


def announcement(badge: Badge, names: Sequence[str] | None, text_only: bool = False) -> str:
    """Give `names` on a public message. Without them, this speaks to the reader."""
    label, reason = _label(badge, text_only), LOOKS[badge].reason
    if names is None:
        return f"You earned a badge: {label}. {reason}"
    return f"New badge for {finishers.names(names)}: {label}. {reason}"


def earned(badges: Collection[Badge], text_only: bool) -> str:
    return lines(
        f"**Badges** ({len(badges)} of {len(Badge)})",
        ", ".join(_label(each, text_only, bold=False) for each in Badge if each in badges)
        or "`/help` says how to earn them.",
    )


def catalogue(text_only: bool) -> str:
    return lines(*(f"{_label(each, text_only)}: {LOOKS[each].reason}" for each in Badge))


def _label(badge: Badge, text_only: bool, bold: bool = True) -> str:
    emoji, name, _ = LOOKS[badge]
    name = f"**{name}**" if bold else name
    return name if text_only else f"{emoji}\N{NO-BREAK SPACE}{name}"
