"""Where the bot's boards and cards are in Discord."""

from typing import NamedTuple


class BoardMessage(NamedTuple):
    """A message that shows a board. When two are compared, the greater is the more up to date."""

    stage: int
    message_id: int
    channel_id: int


class OldBoard(NamedTuple):
    """A replaced board that may still be in Discord. The table is called `old_boards`."""

    message_id: int
    channel_id: int
    wait: float
    """Seconds from one try at deleting it to the next."""


class StoredCard(NamedTuple):
    channel_id: int | None
    message_id: int | None
    revision: int


class DeliveryFailure(NamedTuple):
    """Something that the bot could not do in a server, for a reason that lasts."""

    server_id: int
    channel_id: int | None
    action: str
    """What the bot was doing, such as "Posting a board"."""
    cause: str
    at: float
