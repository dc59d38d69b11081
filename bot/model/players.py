"""A player, their settings and their reminder."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.game.messages import N_


def is_guest(player_id: int) -> bool:
    """A guest plays on the page with no Discord account. Discord's ids are never negative."""
    return player_id < 0


class Person(NamedTuple):
    id: int
    name: str
    nickname: str
    """The name shown in the current server. It may be the same as `name`."""

    @property
    def is_guest(self) -> bool:
        return is_guest(self.id)


@dataclass(frozen=True)
class Preferences:
    theme: str = "standard"
    challengeable: bool = True
    zone: str | None = None
    former_zone: str | None = None
    """The previous time zone, which stays in force until `zone_from`."""
    zone_from: float = 0
    reached: int = 0
    """The newest daily that the player could open before an earlier change of time zone."""
    show_grid: bool = True
    language: str | None = None
    borrowed_zone: str | None = None
    """A server's time zone, which is in force until the player chooses their own."""
    language_offered_at: float | None = None
    language_accepted_at: float | None = None
    """If this is set, `language` comes before a server's in the player's private games."""


class Stopped(StrEnum):
    """Why a player's reminders have stopped."""

    OFF = "off"
    CLOSED_DMS = "closed DMs"
    IDLE = "idle"


class Reminder(NamedTuple):
    player_id: int
    hour: int
    chosen_at: float
    due_at: float
    last_daily: int = 0
    """The daily that the last reminder was about."""
    stopped: Stopped | None = None


# Translators: this stands for the name of a player whose data was deleted.
UNKNOWN_NAME = N_("someone")
"""The name shown for a player whose data has been deleted."""

GUEST_SUFFIX = " (guest)"
"""What follows a guest's name wherever it is shown, so that they cannot pass for a member."""
