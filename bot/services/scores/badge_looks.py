"""The emoji, name and reason of each badge, which the chat and the page both show."""

from typing import NamedTuple

from bot.game.messages import Message, Plural
from bot.model.scores import Badge
from bot.services.scores.badges import HARD_MODE_GUESSES, NO_YELLOWS_GUESSES, TEAM_PLAYER_POINTS


class Look(NamedTuple):
    emoji: str
    name: Message
    reason: Message


# Translators: Each badge has a short, playful name, and a sentence that says how to earn it.
LOOKS = {
    Badge.FIRST_TRY: Look("🎯", Message("First try"), Message("Win with the first guess.")),
    Badge.LAST_GUESS: Look("😅", Message("Close call"), Message("Win with the last guess.")),
    Badge.HARD_MODE: Look(
        "💪",
        Message("The hard way"),
        Plural(
            "Win a hard mode game of {count} or more guesses.",
            "Win a hard mode game of {count} or more guesses.",
            HARD_MODE_GUESSES,
        ),
    ),
    Badge.NO_YELLOWS: Look(
        "🌿",
        Message("Right or nothing"),
        Plural(
            "Win a game of {count} or more guesses with no letter out of place.",
            "Win a game of {count} or more guesses with no letter out of place.",
            NO_YELLOWS_GUESSES,
        ),
    ),
    Badge.BEAT_PAR: Look(
        "⛳", Message("Under par"), Message("Beat the solver in a challenge or a race.")
    ),
    Badge.TEAM_PLAYER: Look(
        "🤝",
        Message("Team player"),
        Plural(
            "Score {count} point for helping in one shared game.",
            "Score {count} points for helping in one shared game.",
            TEAM_PLAYER_POINTS,
        ),
    ),
    Badge.STREAK_7: Look("🔥", Message("Seven days"), Message("Win the daily 7 days in a row.")),
    Badge.STREAK_30: Look("🌙", Message("Thirty days"), Message("Win the daily 30 days in a row.")),
    Badge.STREAK_100: Look(
        "💎", Message("A hundred days"), Message("Win the daily 100 days in a row.")
    ),
    Badge.HUNDRED_WINS: Look("💯", Message("A hundred wins"), Message("Score in 100 games.")),
    Badge.EVERY_VARIANT: Look(
        "🧩", Message("All-rounder"), Message("Score in Word Code and in every variant.")
    ),
    Badge.CHAMPION: Look("🏆", Message("Champion"), Message("Win a week in a server.")),
}
