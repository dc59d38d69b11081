"""Picking the channel for a server's card, recap and podium."""

import discord

from bot.chat.delivery.permissions import POST_EMBEDS, missing_permissions
from bot.services.daily.recap_channels import RecapChannels


def pick_channel(client: discord.Client, channels: RecapChannels) -> int | None:
    if channels.chosen is not None:
        return channels.chosen
    if channels.current is not None and client.get_channel(channels.current) is not None:
        return channels.current
    public = [each for each in channels.busiest if _everyone_may_write(client.get_channel(each))]
    usable = (each for each in (*channels.game_channels, *public) if _may_post(client, each))
    return next(usable, None)


def _everyone_may_write(channel: object) -> bool:
    if not isinstance(channel, discord.TextChannel):
        return False
    allowed = channel.permissions_for(channel.guild.default_role)
    return allowed.view_channel and allowed.send_messages


def _may_post(client: discord.Client, channel_id: int) -> bool:
    channel = client.get_channel(channel_id)
    return channel is not None and not missing_permissions(channel, POST_EMBEDS)
