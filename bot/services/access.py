"""Who may do what, and where: a server's bans, its quiet channels and its own commands."""

from collections.abc import Sequence

from bot.game.errors import NextStep
from bot.game.messages import ChannelLink
from bot.services.context import Actor, Transaction
from bot.services.errors import NotAllowed
from bot.storage.queries import bans, game_channels, servers


def is_banned(tx: Transaction, server_id: int | None, player_id: int) -> bool:
    return server_id is not None and bool(bans.banned_among(tx.db, server_id, [player_id]))


def check_not_banned(tx: Transaction, server_id: int | None, player_id: int) -> None:
    if is_banned(tx, server_id, player_id):
        raise NotAllowed(
            "You are banned from the games of this server, or of the one that this game is from. "
            "You can still play the daily, and play in a DM with me."
        )


def check_not_guest(actor: Actor) -> None:
    if actor.person.is_guest:
        raise NotAllowed("That is for players who have signed in from Discord.")


def channel_of(actor: Actor) -> int:
    """Return the request's channel, for a game that belongs to one. A page may have none."""
    if actor.place.channel_id is None:
        raise NotAllowed("That works only in a channel.")
    return actor.place.channel_id


def managed_server_id(actor: Actor) -> int:
    """Return the id of the server in which a `/server` command was run.

    Discord decides who may run it: those with Manage Server, and those who are granted the command
    under Integrations.
    """
    if actor.place.server_id is None:
        raise NotAllowed("That works only in a server that has added me.")
    return actor.place.server_id


def quiet_refusal(game_channel_ids: Sequence[int]) -> NotAllowed:
    """Explain that the server keeps public play to these channels."""
    if game_channel_ids:
        return NotAllowed(
            "This server keeps public games to its game channels: {channels}",
            channels=[ChannelLink(each) for each in game_channel_ids],
        )
    return NotAllowed(
        "This server keeps public games to its game channels, and has none yet.",
        next_step=NextStep.MAKE_GAME_CHANNEL,
    )


def public_channels(tx: Transaction, server_id: int) -> tuple[int, ...] | None:
    """Return the only channels where the bot may speak in public, or None if it may anywhere."""
    if not servers.load(tx.db, server_id).quiet_elsewhere:
        return None
    return tuple(game_channels.of_server(tx.db, server_id))


def may_post_in(tx: Transaction, server_id: int | None, channel_id: int | None) -> bool:
    """A server may turn `quiet_elsewhere` on after a card is posted, so ask for each message."""
    allowed = None if server_id is None else public_channels(tx, server_id)
    return allowed is None or channel_id in allowed


def check_public_play(tx: Transaction, actor: Actor) -> None:
    place = actor.place
    allowed = None if place.server_id is None else public_channels(tx, place.server_id)
    if allowed is not None and place.channel_id not in allowed:
        raise quiet_refusal(allowed)
