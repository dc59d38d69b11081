"""Opening a player's DM, which Discord limits more tightly than sending to one that is open."""

from functools import partial

import discord

from bot.chat.delivery.failures import Undeliverable
from bot.chat.delivery.permissions import Ability
from bot.chat.delivery.sender import Sender

OPENING_DMS_TOO_FAST = 40003
CLOSED_DMS = (50007, 50278, 50001)

_OPENING = (0, Ability.NONE)
"""The key of a pause that belongs to no channel."""


async def open_dm(client: discord.Client, sender: Sender, player_id: int) -> int:
    """Return the id of the DM's channel."""
    for channel in client.private_channels:
        recipient = channel.recipient if isinstance(channel, discord.DMChannel) else None
        if recipient is not None and recipient.id == player_id:
            return channel.id
    if seconds := sender.pauses.seconds_left(*_OPENING):
        raise Undeliverable(OPENING_DMS_TOO_FAST, seconds)
    try:
        opened = await sender.call(partial(client.create_dm, discord.Object(player_id)))
    except Undeliverable as failure:
        if failure.code == OPENING_DMS_TOO_FAST:
            failure.retry_in = sender.pauses.begin(*_OPENING)
        raise
    if not sender.pauses.seconds_left(*_OPENING):
        sender.pauses.end(*_OPENING)
    return opened.id
