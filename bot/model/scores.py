"""Scores, leaderboards and badges."""

from enum import StrEnum
from typing import NamedTuple


class Score(NamedTuple):
    won_in: int
    """The number of guesses that the win took, or 0 if the game was not won."""
    points: int

    @property
    def assisted(self) -> bool:
        """Whether this is a win in a daily that scored nothing."""
        return bool(self.won_in and not self.points)


class LeaderboardKind(StrEnum):
    """One of a server's leaderboards. The SQL column for it is called `board`."""

    GAMES = "games"
    CHALLENGES = "challenges"
    DAILY = "daily"
    WORDLE = "wordle"
    STREAK = "streak"
    """This one has no credits. It ranks the players of the daily by their streaks."""


class Total(NamedTuple):
    player_id: int
    points: int
    won: int
    played: int


class Finisher(NamedTuple):
    name: str
    score: Score
    game_id: int = 0
    show_grid: bool = False


class Badge(StrEnum):
    """The values are stored, and appear in exports."""

    FIRST_TRY = "first-try"
    LAST_GUESS = "last-guess"
    HARD_MODE = "hard-mode"
    NO_YELLOWS = "no-yellows"
    BEAT_PAR = "beat-par"
    TEAM_PLAYER = "team-player"
    STREAK_7 = "streak-7"
    STREAK_30 = "streak-30"
    STREAK_100 = "streak-100"
    HUNDRED_WINS = "hundred-wins"
    EVERY_VARIANT = "every-variant"
    CHAMPION = "champion"
