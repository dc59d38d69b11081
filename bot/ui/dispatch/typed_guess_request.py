"""A guess that was typed in a server, where the bot has no private way to answer."""

import discord

from bot.game.errors import Refusal, Unlisted
from bot.services.runner import Services
from bot.ui.dispatch.request import MessageRequest
from bot.ui.permissions import ChannelAccess
from bot.ui.publishers.channel_boards import ChannelBoardPublisher
from bot.ui.reply import Reply
from bot.ui.text import escape, labelled

UNLISTED, REFUSED = "❓", "❌"


class TypedGuessRequest(MessageRequest):
    """What went wrong is shown as a reaction, and as a notice that soon disappears."""

    def __init__(
        self,
        services: Services,
        message: discord.Message,
        channels: ChannelAccess,
        publisher: ChannelBoardPublisher,
    ) -> None:
        super().__init__(services, message, channels)
        self._publisher = publisher

    async def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Unlisted) and self._channels.may_react(self._message):
            await self._channels.react(self._message, UNLISTED)
        else:
            await super().refuse(refusal)

    async def reply_privately(self, reply: Reply) -> None:
        name = escape(self.actor.person.nickname)
        self._publisher.notify(
            self.actor.place.channel_id, labelled(f"**{name}**", reply.text or "")
        )
        await self._channels.react(self._message, REFUSED)
