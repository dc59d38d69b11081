"""A challenge or race, and each player's game on it."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.game.rules import Rules
from bot.model.games import Status
from bot.model.matches import MatchRound
from bot.model.players import is_guest


class Stage(StrEnum):
    PROMPT = "prompt"
    OPEN = "open"
    CLOSED = "closed"
    WITHDRAWN = "withdrawn"
    DECLINED = "declined"


@dataclass(frozen=True)
class Challenge:
    id: int
    race: bool
    code: str = field(repr=False)
    puzzle_id: int | None
    secret: str | None = field(repr=False)
    clue: str | None
    par: int | None
    setter_id: int | None
    setter: str | None
    opponent_id: int | None
    opponent: str | None
    channel_id: int | None
    server_id: int | None
    in_dm: bool
    created_at: float
    closes_at: float
    reachable: bool
    """Whether the bot can post and edit in the channel without an interaction."""
    card_id: int | None
    """The id of the card, which is the public message that shows the challenge."""
    revision: int
    shown: int
    """The revision that the card shows. The card is out of date while this is behind `revision`."""
    ping_due: bool
    """Whether a race's winner, or a player's finish, has yet to be announced."""
    setter_message_id: int | None
    """The message in the setter's DM that asks for the secret, and later shows who has played."""
    stage: Stage
    rules: Rules
    withdrawn_by_moderator: bool = False
    invitation: str | None = field(default=None, repr=False)
    """The secret of the link by which guests join, if they may."""
    match: MatchRound | None = None
    """A race that is a round of a match has no setter, card or invitation of its own."""

    @property
    def allows_guests(self) -> bool:
        return self.match.allows_guests if self.match else self.invitation is not None

    @property
    def set_by_guest(self) -> bool:
        return self.setter_id is not None and is_guest(self.setter_id)

    def is_open_at(self, moment: float) -> bool:
        """The stage is still OPEN between the deadline and upkeep's next round.

        A round of a match stays open until it is closed, because its deadline may yet move.
        """
        return self.stage is Stage.OPEN and (self.match is not None or moment < self.closes_at)

    @property
    def has_live_card(self) -> bool:
        """Whether there is a card that the bot keeps up to date by itself."""
        return self.reachable and (self.race or not self.in_dm)


def invitation_link(public_url: str, challenge: Challenge) -> str:
    """The secret is in the fragment, which a browser sends to no server and no link preview."""
    return f"{public_url}/invite#{challenge.invitation}"


@dataclass(frozen=True)
class Entry:
    """One player's game on a challenge."""

    game_id: int
    player_id: int
    name: str
    assisted: bool
    guesses: int
    seconds: float
    ended_at: float | None
    status: Status
