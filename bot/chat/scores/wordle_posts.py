"""Turning a Discord message into a post that may hold Wordle results."""

from collections.abc import Iterable, Iterator

import discord

from bot.chat.dispatch.request import person_of
from bot.game.pasted import resembles_result
from bot.services.scores.wordle_results import WORDLE_APP, Post

ResultsChannel = discord.TextChannel | discord.Thread | discord.ForumChannel | discord.VoiceChannel


def ids_of(channel: discord.abc.Snowflake) -> set[int]:
    """Return the channel's id and, for a thread, the id of the channel that it is in."""
    return {channel.id, channel.parent_id} if isinstance(channel, discord.Thread) else {channel.id}


def may_hold_results(message: discord.Message) -> bool:
    texts = [message.content, *(forwarded.content for forwarded in message.message_snapshots)]
    return message.author.id == WORDLE_APP or any(map(resembles_result, texts))


def post_of(message: discord.Message, *, is_new: bool = False) -> Post:
    in_server = message.guild is not None
    command = message.interaction_metadata
    return Post(
        author=person_of(message.author, in_server=in_server),
        by_app=message.author.bot,
        text="\n".join(filter(None, [message.content, *_texts_in(message.components)])),
        at=message.created_at.timestamp(),
        mentioned={user.id: person_of(user, in_server=in_server) for user in message.mentions},
        channel_id=message.channel.id,
        message_id=message.id,
        forwarded=bool(message.message_snapshots),
        asked_by=person_of(command.user, in_server=in_server) if command else None,
        is_new=is_new,
    )


def _texts_in(components: Iterable[discord.Component]) -> Iterator[str]:
    for each in components:
        if isinstance(each, discord.TextDisplay):
            yield each.content
        elif isinstance(each, discord.Container | discord.SectionComponent):
            yield from _texts_in(each.children)
