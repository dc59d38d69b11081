"""A guess that was typed in a server, where the bot has no private way to answer."""

from bot.chat.delivery.permissions import POST_EMBEDS
from bot.chat.dispatch.request import MessageRequest
from bot.chat.drawing.reply import Reply
from bot.chat.drawing.text import escape, labelled
from bot.game.errors import Refusal, Unlisted
from bot.game.messages import Message

UNLISTED, REFUSED = "❓", "❌"


class TypedGuessRequest(MessageRequest):
    """What went wrong is shown as a reaction, and as a notice that soon disappears."""

    async def check_board_can_be_shown(self) -> None:
        """Refuse a guess that nobody would see the marks of."""
        if lacking := self._sender.lacks(self.channel_id, POST_EMBEDS):
            await self._sender.record_missing(self.channel_id, lacking)
            raise Refusal(
                "I can't show the board, so I didn't play that word. In this channel I lack: "
                "{permissions}.",
                permissions=list(map(Message, lacking)),
            )
        if not self._sender.may(self.channel_id, POST_EMBEDS):
            raise Refusal("Discord refuses my messages here, so I didn't play that word.")

    async def refuse(self, refusal: Refusal) -> None:
        is_unlisted = isinstance(refusal, Unlisted)
        if not (is_unlisted and await self._feedback.react(self._message, UNLISTED)):
            await super().refuse(refusal)

    async def remove_reactions(self) -> None:
        """Take back the marks of a refusal, now that the message has been corrected."""
        for emoji in (UNLISTED, REFUSED):
            await self._feedback.remove_reaction(self._message, emoji)

    async def reply_privately(self, reply: Reply) -> None:
        name = escape(self.actor.person.nickname)
        await self._feedback.notify(self._message, labelled(f"**{name}**", reply.text or ""))
        await self._feedback.react(self._message, REFUSED)
