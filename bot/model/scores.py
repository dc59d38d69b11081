"""Scores, leaderboards and badges."""

from dataclasses import dataclass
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


COUNTED_A_DAY = 10
"""How many of a player's games count on one leaderboard each day."""


class Uncounted(StrEnum):
    """Why a result is on no leaderboard. The values are stored, and appear in exports."""

    DAILY_LIMIT = "daily-limit"
    SAME_SETTER = "same-setter"
    RACED_ALONE = "raced-alone"
    GUESTS_ALLOWED = "guests-allowed"


class LeaderboardKind(StrEnum):
    """One of a server's leaderboards. The SQL column for it is called `board`."""

    GAMES = "games"
    CHALLENGES = "challenges"
    DAILY = "daily"
    WORDLE = "wordle"
    STREAK = "streak"


@dataclass(frozen=True)
class LeaderboardTraits:
    dated_by_puzzle: bool = False
    """Whether a result belongs to its puzzle's day, and not to the moment when it was played."""
    self_reported: bool = False
    ranks_streaks: bool = False
    """Whether players are ranked by days in a row. Such a board has no periods and no points."""


LEADERBOARDS = {
    LeaderboardKind.GAMES: LeaderboardTraits(),
    LeaderboardKind.DAILY: LeaderboardTraits(dated_by_puzzle=True),
    LeaderboardKind.CHALLENGES: LeaderboardTraits(),
    LeaderboardKind.WORDLE: LeaderboardTraits(dated_by_puzzle=True, self_reported=True),
    LeaderboardKind.STREAK: LeaderboardTraits(ranks_streaks=True),
}
"""What sets each leaderboard apart, in the order in which one with players is looked for."""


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
