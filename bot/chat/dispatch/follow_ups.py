"""Reaching a player in private when they have not asked, through their latest interaction."""

import discord
from cachetools import TTLCache

from bot.chat.delivery.failures import log_and_continue
from bot.chat.drawing.reply import Reply

TOKEN_LASTS = 14 * 60
"""Discord honours an interaction's token for 15 minutes."""
TOKENS_REMEMBERED = 20_000


class FollowUps:
    """Tokens are kept in memory only, so a caller needs another way for when there is none."""

    def __init__(self) -> None:
        self._webhooks: TTLCache[tuple[int, int], discord.Webhook] = TTLCache(
            TOKENS_REMEMBERED, TOKEN_LASTS
        )

    def remember(self, player_id: int, channel_id: int, interaction: discord.Interaction) -> None:
        self._webhooks[player_id, channel_id] = interaction.followup

    async def send(self, player_id: int, channel_id: int, reply: Reply) -> bool:
        """Show a message to this player alone. Returns False if that was not possible."""
        if (webhook := self._webhooks.get((player_id, channel_id))) is not None:
            with log_and_continue("Sending a private follow-up"):
                await webhook.send(**reply.to_send(), ephemeral=True)
                return True
        return False
