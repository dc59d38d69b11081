"""A guess that was typed in a server, where the bot has no private way to answer."""

import discord

from bot.chat.channels.channel_publisher import ChannelBoardPublisher
from bot.chat.delivery.permissions import ChannelPermissions
from bot.chat.dispatch.request import MessageRequest
from bot.chat.drawing.reply import Reply
from bot.chat.drawing.text import escape, labelled
from bot.game.errors import Refusal, Unlisted
from bot.services.runner import Services

UNLISTED, REFUSED = "❓", "❌"


class TypedGuessRequest(MessageRequest):
    """What went wrong is shown as a reaction, and as a notice that soon disappears."""

    def __init__(
        self,
        services: Services,
        message: discord.Message,
        permissions: ChannelPermissions,
        publisher: ChannelBoardPublisher,
    ) -> None:
        super().__init__(services, message, permissions)
        self._publisher = publisher

    async def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Unlisted) and self._permissions.may_react(self._message):
            await self._permissions.react(self._message, UNLISTED)
        else:
            await super().refuse(refusal)

    async def remove_reactions(self) -> None:
        """Take back the marks of a refusal, now that the message has been corrected."""
        for emoji in (UNLISTED, REFUSED):
            await self._permissions.remove_reaction(self._message, emoji)

    async def reply_privately(self, reply: Reply) -> None:
        name = escape(self.actor.person.nickname)
        self._publisher.notify(self.channel_id, labelled(f"**{name}**", reply.text or ""))
        await self._permissions.react(self._message, REFUSED)
