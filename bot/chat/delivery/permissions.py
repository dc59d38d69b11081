"""What the bot may do in a channel, by its permissions there."""

from enum import Flag, auto

import discord

from bot.chat.drawing.reply import Reply
from bot.game.messages import N_

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    add_reactions=True,
)
"""What the invite link asks for."""


class Ability(Flag):
    """Something that the bot does in a channel. Combine several with `|`."""

    NONE = 0
    POST = auto()
    EDIT = auto()
    """Editing or deleting its own message, for which the bot need only see the channel."""
    EMBED = auto()
    ATTACH = auto()
    REACT = auto()
    READ_HISTORY = auto()


POST_EMBEDS = Ability.POST | Ability.EMBED
"""What the bot needs in order to post a board, a card or a recap by itself."""


def server_id_of(client: discord.Client, channel_id: int) -> int | None:
    """Return None for a DM, and for a channel that is not cached, such as an archived thread."""
    guild: discord.Guild | None = getattr(client.get_channel(channel_id), "guild", None)
    return guild.id if guild else None


def abilities_for(reply: Reply) -> Ability:
    """Return what the bot needs for this content, beyond the right to post."""
    wanted = Ability.NONE if reply.embed is None else Ability.EMBED
    return wanted if reply.file is None else wanted | Ability.ATTACH


def missing_permissions(
    channel: object, wanted: Ability, held: discord.Permissions | None = None
) -> list[str]:
    """Return the permissions that the bot lacks here, by their names in Discord's settings.

    Pass `held` when an interaction says what the bot holds. Nothing is missing in a DM, or in a
    channel that the bot knows nothing about.
    """
    if held is None:
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return []
        if isinstance(channel, discord.Thread) and channel.parent is None:
            return [N_("View Channel")]
        held = channel.permissions_for(channel.guild.me)
    if not held.view_channel:
        return [N_("View Channel")]
    needed = _needed_to_enter(channel, held)
    if Ability.POST in wanted:
        needed |= _needed_to_post(channel, held)
    if Ability.EMBED in wanted:
        needed[N_("Embed Links")] = held.embed_links
    if Ability.ATTACH in wanted:
        needed[N_("Attach Files")] = held.attach_files
    if wanted & (Ability.REACT | Ability.READ_HISTORY):
        needed[N_("Read Message History")] = held.read_message_history
    if Ability.REACT in wanted:
        needed[N_("Add Reactions")] = held.add_reactions
    return [name for name, is_held in needed.items() if not is_held]


def _needed_to_enter(channel: object, held: discord.Permissions) -> dict[str, bool]:
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        return {N_("Connect"): held.connect}
    if isinstance(channel, discord.Thread) and channel.is_private() and channel.me is None:
        return {N_("Manage Threads"): held.manage_threads}
    return {}


def _needed_to_post(channel: object, held: discord.Permissions) -> dict[str, bool]:
    if not isinstance(channel, discord.Thread | discord.ForumChannel):
        return {N_("Send Messages"): held.send_messages}
    needed = {N_("Send Messages in Threads"): held.send_messages_in_threads}
    if isinstance(channel, discord.Thread) and channel.locked:
        needed[N_("Manage Threads")] = held.manage_threads
    return needed
