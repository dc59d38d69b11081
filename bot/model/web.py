"""What the page and the chat both know about a player who moves between them."""

from typing import NamedTuple


class Membership(NamedTuple):
    """Discord's word that a player is in a server."""

    server_name: str
    can_view_channel: bool
    can_post: bool = False


class Launch(NamedTuple):
    """The game, or else the match, that a player's Activity in this channel is to open."""

    channel_id: int
    expires_at: float
    game_id: int | None = None
    match_id: int | None = None
