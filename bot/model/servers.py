"""A server's settings, and the changes that its champion role is due."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class PodiumPoints(StrEnum):
    """Which points decide a server's weeks and months."""

    DAILY = "daily"
    ALL = "all"


@dataclass(frozen=True)
class Server:
    """Each field is stored in the column of `servers` that has its name."""

    id: int
    zone: str = "UTC"
    length: int | None = None
    guess_limit: int | None = None
    in_a_row: int | None = None
    """How many guesses in a row a player may make: 0 for no limit, or None if never chosen."""
    recap_channel_id: int | None = None
    recap_stopped: bool = False
    """Whether the server wants no card, recap or podium, even in a channel that the bot picks."""
    skip_backlog: bool = False
    """Whether the days and seasons that ended before an upgrade have yet to be passed over."""
    first_card: int | None = None
    """The number of the daily whose card says how to move or stop the cards."""
    podium: str = PodiumPoints.DAILY.value
    recapped: int = 0
    """The number of the latest daily that no longer needs a recap."""
    quiet_elsewhere: bool = False
    family_friendly: bool = False
    clues: bool = True
    recap_hour: int = 9
    champion_role_id: int | None = None
    created_role_id: int | None = None
    """The champion role that the bot created, with no rights."""
    seasons_settled: int = 0
    """Weeks and months that ended before the day of this daily need no more podium."""
    language: str | None = None


class RoleState(StrEnum):
    GIVE = "give"
    HELD = "held"
    TAKE = "take"


class RoleChange(NamedTuple):
    server_id: int
    player_id: int
    role_id: int
    state: RoleState
