"""The arguments that use cases share: the transaction, who is asking, and where."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.game.draw import Choose
from bot.game.language import Language
from bot.game.rules import Lexicon
from bot.model.events import Event
from bot.model.games import Game
from bot.model.players import Person
from bot.storage.database import Connection


class Place(NamedTuple):
    channel_id: int | None = None
    """This is None for a request that comes from a page."""
    server_id: int | None = None
    """The server's id. It is None in DMs, and in servers that have not added the bot."""
    dm: bool = False
    """Whether this is the player's DM with the bot."""
    reachable: bool = True
    """Whether the bot can post and edit here by itself, and not only answer interactions."""


class Actor(NamedTuple):
    """Who is asking, and where."""

    person: Person
    place: Place
    request_id: int
    """Each id takes effect at most once. It is an interaction's, a message's, or a random one."""
    moderator: bool = False
    """Whether the player has Manage Messages here."""
    manager: bool = False
    """Whether the player has Manage Server here."""

    @property
    def id(self) -> int:
        return self.person.id


@dataclass(frozen=True)
class Transaction:
    """An open database transaction, with the time, words and randomness that it may use."""

    db: Connection
    now: float
    lexicon_for: Callable[[Language], Lexicon]
    choose: Choose
    after_game: Callable[["Transaction", Game], None]
    """The steps that follow the end of a game."""
    events: list[Event] = field(default_factory=list)
    kept: list[Callable[[Connection], None]] = field(default_factory=list)

    def keep_if_refused(self, change: Callable[[Connection], None]) -> None:
        """Make a change that stands even if the player's request is then refused.

        It must refer only to rows that were stored before this transaction.
        """
        change(self.db)
        self.kept.append(change)

    def record(self, event: Event) -> None:
        """Note a change. It is announced if the transaction commits."""
        if event not in self.events:
            self.events.append(event)

    def is_recent(self, moment: float, seconds: float) -> bool:
        """Whether `moment` was less than this many seconds ago."""
        return self.now - moment < seconds
