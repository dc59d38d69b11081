"""Recognising a reply among the messages that Discord shows."""

from typing import NamedTuple, Self

import discord

from bot.chat.drawing.mentions import without_mentions
from bot.chat.drawing.reply import Reply, custom_ids_of


class Fingerprint(NamedTuple):
    """A card's description may have changed since it was sent, so only its title counts."""

    text: str
    titles: tuple[str | None, ...]
    custom_ids: tuple[str, ...]
    """A link has no custom id, and is left out."""

    @classmethod
    def of_message(cls, message: discord.Message) -> Self:
        titles = tuple(each.title for each in message.embeds)
        custom_ids = tuple(filter(None, custom_ids_of(message)))
        return cls(without_mentions(message.content), titles, custom_ids)

    @classmethod
    def of_reply(cls, reply: Reply) -> Self:
        titles = (reply.embed.title,) if reply.embed else ()
        custom_ids = tuple(
            each.custom_id for each in (*reply.menus, *reply.buttons) if each.custom_id
        )
        return cls(without_mentions(reply.text or ""), titles, custom_ids)
