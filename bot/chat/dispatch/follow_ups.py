"""Reaching a player in private when they have not asked, through their latest interaction."""

from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.chat.delivery.failures import log_and_continue
from bot.chat.drawing.mentions import CommandMentions
from bot.chat.drawing.reply import Reply
from bot.services.context import Actor

TOKEN_LASTS = 14 * 60
"""Discord honours an interaction's token for 15 minutes."""
TOKENS_REMEMBERED = 20_000


class Recipient(NamedTuple):
    """What is kept of an interaction: its token, and what it takes to draw a reply to it."""

    webhook: discord.Webhook
    actor: Actor
    locale: str
    may_attach: bool
    mentions: CommandMentions

    async def send(self, reply: Reply) -> bool:
        """Show a message to this player alone. Returns False if that was not possible."""
        with log_and_continue("Sending a private follow-up"):
            await self.webhook.send(**self.mentions.added_to(reply).to_send(), ephemeral=True)
            return True
        return False


class FollowUps:
    """Tokens are kept in memory only, so a caller needs another way for when there is none."""

    def __init__(self) -> None:
        self._recipients: TTLCache[tuple[int, int | None], Recipient] = TTLCache(
            TOKENS_REMEMBERED, TOKEN_LASTS
        )

    def remember(self, recipient: Recipient) -> None:
        self._recipients[recipient.actor.id, recipient.actor.place.channel_id] = recipient

    def recipient(self, player_id: int, channel_id: int) -> Recipient | None:
        return self._recipients.get((player_id, channel_id))

    async def send(self, player_id: int, channel_id: int, reply: Reply) -> bool:
        recipient = self.recipient(player_id, channel_id)
        return recipient is not None and await recipient.send(reply)
