"""What a use case has changed. The runner announces these events after the commit.

An event carries ids, and never state. A view that hears of one reads the database again, so an
event that is lost only makes that view wait for its regular sweep.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Event:
    pass


@dataclass(frozen=True)
class GameChanged(Event):
    """A game began, took a guess or ended, or a daily was opened in another server."""

    game_id: int


@dataclass(frozen=True)
class SharedGameChanged(Event):
    """A channel's shared game has changed. `GameChanged` always comes with this."""

    game_id: int
    stage: int
    """Which of the game's moves this was, counted as `Game.stage` is."""


@dataclass(frozen=True)
class ChallengeChanged(Event):
    """Something that the card of a challenge or race shows has changed."""

    challenge_id: int


@dataclass(frozen=True)
class RaceGuessed(Event):
    """A player has guessed in a race that is not part of a match."""

    challenge_id: int


@dataclass(frozen=True)
class MatchChanged(Event):
    """Something that a match shows has changed: its players, its phase, or a score."""

    match_id: int


@dataclass(frozen=True)
class MatchGuessed(Event):
    """A game in a match has a new row, which changes nothing else that the match shows."""

    match_id: int
    game_id: int


@dataclass(frozen=True)
class MatchPhaseChanged(Event):
    """A match has a new phase or a new deadline. `MatchChanged` always comes with this."""

    match_id: int


@dataclass(frozen=True)
class RoundDealt(Event):
    """A match has given this player a new board."""

    player_id: int


@dataclass(frozen=True)
class DailyChanged(Event):
    """A server's results in the daily have changed, or the place where they are shown."""

    server_id: int


@dataclass(frozen=True)
class ChannelChanged(Event):
    """A channel became a game channel, has new rules, or has lost its waiting round."""

    channel_id: int


@dataclass(frozen=True)
class ChannelStopped(Event):
    """A manager turned a game channel off."""

    channel_id: int


@dataclass(frozen=True)
class ServerChanged(Event):
    """A server's settings, or its choice of channels, have changed."""

    server_id: int


@dataclass(frozen=True)
class ListChanged(Event):
    list_id: int


@dataclass(frozen=True)
class AssignmentChanged(Event):
    """Something that the card of an assignment shows has changed."""

    assignment_id: int


@dataclass(frozen=True)
class PlayerChanged(Event):
    """A player's settings have changed."""

    player_id: int


@dataclass(frozen=True)
class PlayerDeleted(Event):
    player_id: int


@dataclass(frozen=True)
class MessageRetired(Event):
    """One of the bot's messages shows a game that no longer exists."""

    channel_id: int
    message_id: int


@dataclass(frozen=True)
class BansChanged(Event):
    server_id: int


@dataclass(frozen=True)
class Launched(Event):
    """There is a game or match for the player's Activity to open."""

    player_id: int


@dataclass(frozen=True)
class SignedOut(Event):
    """One of the player's browsers is no longer signed in to the page."""

    player_id: int


@dataclass(frozen=True)
class EventsMissed(Event):
    """This process hears the others again, after a time in which it could not."""
