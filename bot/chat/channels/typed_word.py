"""Finding the text in a server's message that might be a guess."""

import re
from typing import NamedTuple

import discord

from bot.chat.scores.wordle_posts import may_hold_results
from bot.game.typed import MAX_TYPED


class TypedWord(NamedTuple):
    text: str
    to_bot: bool
    """Whether the message mentions the bot."""


def read(message: discord.Message, *, reads_chat: bool) -> TypedWord | None:
    """Return None for a message that is certainly chat, such as a reply to a friend."""
    server = message.guild
    if server is None or message.author.bot or message.is_system():
        return None
    if not (reads_chat or server.me in message.mentions):
        return None
    text, to_bot = _without_mention(message.content, server)
    answered = message.reference and message.reference.resolved
    if isinstance(answered, discord.Message) and not to_bot:
        if answered.author.id == server.me.id:
            # A phone's keyboard ends a reply with a full stop.
            text = text.rstrip(".!")
        elif answered.author != message.author:
            return None
    if not text or len(text) > MAX_TYPED or may_hold_results(message):
        return None
    return TypedWord(text, to_bot)


def is_hidden_role_mention(message: discord.Message) -> bool:
    """Without Message Content, a message that mentions only the bot's role arrives with no text."""
    role = message.guild.self_role if message.guild else None
    return role in message.role_mentions and not (message.content or message.author.bot)


def _without_mention(text: str, server: discord.Guild) -> tuple[str, bool]:
    """Discord offers the bot's own role under the same name as the bot, so both count."""
    role_id = server.self_role.id if "<@&" in text and server.self_role else 0
    rest, mentions = re.subn(rf"<@!?{server.me.id}>|<@&{role_id}>", " ", text)
    return rest.strip(), mentions > 0
