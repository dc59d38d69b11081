"""A match: a series of races that everyone starts at once."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.game.marks import Row
from bot.game.rules import Rules
from bot.model.games import Status


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    ROUND = "round"
    BREAK = "break"
    """The last round's word is shown, and the next round begins at the deadline."""
    PODIUM = "podium"
    CLOSED = "closed"
    """The match ended before its first round."""


class Ending(StrEnum):
    PLAYED_OUT = "played out"
    UNSTARTED = "unstarted"
    STOPPED = "stopped"
    """The starter or a moderator ended it."""
    TOO_FEW = "too few"
    NO_WORDS = "no words"
    """Its list was removed, or the server's filter left no secret to draw."""


class Presence(StrEnum):
    PLAYING = "playing"
    LEFT = "left"
    REMOVED = "removed"


@dataclass(frozen=True)
class Match:
    id: int
    rules: Rules
    """On a server's list, each round has the length of its own word."""
    rounds: int
    round_seconds: int
    starter_id: int | None
    starter: str | None
    channel_id: int | None
    """This is None if only the invitation leads to the match."""
    server_id: int | None
    invitation: str | None = field(repr=False)
    """The secret of the link by which guests join, if they may."""
    created_at: float
    phase: Phase
    round: int
    """The number of the latest round that has begun, or 0."""
    deadline: float | None
    """When this phase ends. It is None once the match is over."""
    deadline_set_at: float
    ending: Ending | None
    reachable: bool
    """Whether the bot can post and edit in the channel without an interaction."""
    card_id: int | None
    revision: int
    """This counts every change but a guess, so that 50 players' guesses share no row."""
    shown: int
    shown_guesses: int
    """The card shows revision `shown`, with this many of the round's guesses."""
    announcement_due: bool

    @property
    def allows_guests(self) -> bool:
        return self.invitation is not None

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def has_round_to_come(self) -> bool:
        return not self.is_over and self.round < self.rounds


def match_link(public_url: str, match: Match) -> str:
    """The secret is in the fragment, which a browser sends to no server and no link preview."""
    return f"{public_url}/match#{match.invitation}"


class MatchRound(NamedTuple):
    """What makes a race one round of a match."""

    match_id: int
    number: int
    rounds: int
    allows_guests: bool
    starter: str | None


class MatchPlayer(NamedTuple):
    """The figures cover the rounds that are over."""

    id: int
    name: str
    presence: Presence
    played: int
    found: int
    points: int
    seconds: float
    """The time taken in the rounds in which they found the secret."""
    won: bool


class RoundGame(NamedTuple):
    """One player's game in a round."""

    id: int
    player_id: int
    status: Status
    seconds: float
    rows: tuple[Row, ...]
