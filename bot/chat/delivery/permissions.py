"""What the bot may do in a channel, and posting and reacting only where it may.

Discord bans an address that gets 10,000 refusals in ten minutes. So the bot makes no call that its
permissions rule out, and pauses in a channel where Discord refuses it anyway.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Flag, auto
from typing import NamedTuple

import discord

from bot.chat.delivery.failures import describe_failure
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
FIRST_PAUSE, LONGEST_PAUSE = 60, 3600
"""Seconds without calls after a refusal. Each further refusal doubles the pause."""
MAX_PAUSES = 10_000
BLOCKED_BY_AUTHOR = 90001

log = logging.getLogger(__name__)


class Ability(Flag):
    """Something that the bot does in a channel. Combine several with `|`."""

    POST = auto()
    EMBED = auto()
    ATTACH = auto()
    REACT = auto()
    READ_HISTORY = auto()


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


class _Pause(NamedTuple):
    since: float
    seconds: float


class ChannelPermissions:
    """Posts and reacts where the bot may. Where it may not, these methods do nothing."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._pauses: dict[tuple[int, Ability], _Pause] = {}

    def may_post(self, channel: "discord.abc.MessageableChannel", reply: Reply) -> bool:
        wanted = Ability.POST
        if reply.embed is not None:
            wanted |= Ability.EMBED
        if reply.file is not None:
            wanted |= Ability.ATTACH
        return not (missing_permissions(channel, wanted) or self._paused(channel.id, Ability.POST))

    def may_react(self, message: discord.Message) -> bool:
        return not (
            missing_permissions(message.channel, Ability.REACT)
            or self._paused(message.channel.id, Ability.REACT)
            or self._paused(message.author.id, Ability.REACT)
        )

    async def post(self, channel: "discord.abc.MessageableChannel", reply: Reply) -> int | None:
        """Send a message and return its id, or return None if the bot may not post here."""
        if self.may_post(channel, reply):
            with self._pausing_if_refused(Ability.POST, channel.id):
                return (await channel.send(**reply.to_send())).id
        return None

    async def react(self, message: discord.Message, emoji: str) -> None:
        if self.may_react(message):
            with self._reacting_to(message):
                await message.add_reaction(emoji)

    async def remove_reaction(self, message: discord.Message, emoji: str) -> None:
        """Take the bot's own reaction off a message in a server."""
        if message.guild is not None and self.may_react(message):
            with self._reacting_to(message):
                await message.remove_reaction(emoji, message.guild.me)

    @contextmanager
    def _reacting_to(self, message: discord.Message) -> Iterator[None]:
        with (
            suppress(discord.NotFound),
            self._pausing_if_refused(Ability.REACT, message.channel.id, message.author.id),
        ):
            yield

    @contextmanager
    def _pausing_if_refused(
        self, ability: Ability, channel_id: int, author_id: int | None = None
    ) -> Iterator[None]:
        try:
            yield
        except discord.Forbidden as error:
            log.warning("Pausing in a channel: %s", describe_failure(error))
            # One player who has blocked the bot must not stop its reactions for everyone else.
            blocked_by = author_id if error.code == BLOCKED_BY_AUTHOR else None
            self._pause(blocked_by or channel_id, ability)
        else:
            self._pauses.pop((channel_id, ability), None)

    def _paused(self, target_id: int, ability: Ability) -> bool:
        pause = self._pauses.get((target_id, ability))
        return pause is not None and 0 <= self._clock() - pause.since < pause.seconds

    def _pause(self, target_id: int, ability: Ability) -> None:
        if self._paused(target_id, ability):
            return
        last = self._pauses.pop((target_id, ability), None)
        seconds = min(2 * last.seconds, LONGEST_PAUSE) if last else FIRST_PAUSE
        self._pauses[target_id, ability] = _Pause(self._clock(), seconds)
        if len(self._pauses) > MAX_PAUSES:
            del self._pauses[next(iter(self._pauses))]
