"""A game: one attempt at a puzzle, by a channel or by one player."""

from enum import StrEnum
from typing import NamedTuple

from bot.game.play import Play


class Mode(StrEnum):
    SHARED = "shared"
    SOLO = "solo"
    DAILY = "daily"
    ARCHIVE = "archive"
    CHALLENGE = "challenge"
    RACE = "race"
    PRACTICE = "practice"
    HOMEWORK = "homework"

    @property
    def private(self) -> bool:
        """Whether the game follows its player everywhere, and does not belong to one channel."""
        return self not in (Mode.SHARED, Mode.SOLO)


class Status(StrEnum):
    OPEN = "open"
    WON = "won"
    LOST = "lost"
    GIVEN_UP = "given up"
    EXPIRED = "expired"
    VOID = "void"
    """The race ended before this game did, so the game is not scored."""

    @property
    def cut_short(self) -> bool:
        """Whether the game ended without a move, so that its player may not know."""
        return self in (Status.EXPIRED, Status.VOID)


class Author(NamedTuple):
    """Who played a row, and when. Both id and name are None once that player is deleted."""

    id: int | None
    name: str | None
    at: float


class Game(NamedTuple):
    id: int
    puzzle_id: int
    assisted: bool
    player_id: int | None
    channel_id: int | None
    server_id: int | None
    daily: int | None
    started_at: float
    ended_at: float | None
    expires_at: float | None
    in_game_channel: bool
    """Whether this is a shared game, and its channel is a game channel."""
    mode: Mode
    status: Status
    play: Play
    authors: tuple[Author, ...]
    assignment_id: int | None = None
    match_id: int | None = None

    @property
    def open(self) -> bool:
        return self.status is Status.OPEN

    @property
    def stage(self) -> int:
        """A number that rises with every move, and so tells which of two boards is newer.

        It is the number of guesses, and one more once the game is over. A last guess is saved just
        before its game's status is, and counts as the end already.
        """
        return len(self.play.rows) + (not self.open or self.play.over)

    @property
    def is_ranked(self) -> bool:
        """Whether its server and its rules allow it on the `games` or `challenges` leaderboard."""
        rules = self.play.rules
        return self.server_id is not None and rules.ranked and not rules.has_own_words

    @property
    def moved_at(self) -> float:
        return self.authors[-1].at if self.authors else self.started_at
