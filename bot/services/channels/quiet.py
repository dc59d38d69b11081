"""A server's choice to keep shared games and public replies to its game channels."""

from bot.game.messages import Message
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.storage.queries import game_channels, servers


class QuietHere(NotAllowed):
    """The server keeps public play to its game channels, and this is not one of them."""

    def __init__(self, channel_ids: tuple[int, ...]) -> None:
        links = " ".join(f"<#{channel_id}>" for channel_id in channel_ids)
        if links:
            message = Message(
                "This server keeps public games to its game channels: {channels}", channels=links
            )
        else:
            message = Message(
                "This server keeps public games to its game channels, and has none yet. A "
                "manager can make one with `/server channel`."
            )
        super().__init__(message)


def public_channels(tx: Transaction, server_id: int) -> tuple[int, ...] | None:
    """Return the only channels where the bot may speak in public, or None if it may anywhere."""
    if not servers.load(tx.db, server_id).quiet_elsewhere:
        return None
    return tuple(game_channels.of_server(tx.db, server_id))


def check_public_play(tx: Transaction, actor: Actor) -> None:
    place = actor.place
    allowed = None if place.server_id is None else public_channels(tx, place.server_id)
    if allowed is not None and place.channel_id not in allowed:
        raise QuietHere(allowed)
