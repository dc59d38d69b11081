"""What every use case is given."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.game.draw import Choose
from bot.game.rules import Lexicon
from bot.storage.queries.players import Person


class Place(NamedTuple):
    channel_id: int
    server_id: int | None = None
    """Set only in a server that has added the bot."""
    dm: bool = False
    """Whether this is the player's DM with the bot."""
    reachable: bool = True
    """Whether the bot can post and edit here without being asked."""
    visible: bool = True
    """Whether the bot can see the channel, which is all it needs to delete its own messages."""


class Actor(NamedTuple):
    """Who is asking, and where."""

    person: Person
    place: Place
    event_id: int
    """The interaction or message, which has its effect at most once."""
    moderator: bool = False
    manager: bool = False

    @property
    def id(self) -> int:
        return self.person.id


class Transaction(NamedTuple):
    db: Connection
    now: float
    lexicon: Lexicon
    choose: Choose
