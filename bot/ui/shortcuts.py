"""Two ways around discord.py's building of messages that the bot never reads.

Under load that is about a tenth of the work of a guess. Both use names that discord.py does not
promise to keep, so its version is capped, and the tests of the real process run through them.
"""

from typing import Any

import discord
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.ui.reply import Reply

_PRIVATE = discord.MessageFlags(ephemeral=True)


def skip_idle_messages(client: discord.Client) -> None:
    """Drop the bot's own messages, and those in servers that come without their text."""
    assert client.user is not None
    parsers, own_id = client._connection.parsers, str(client.user.id)
    parse = parsers["MESSAGE_CREATE"]

    def parse_if_needed(data: Any) -> None:
        if data["author"]["id"] != own_id and (data["content"] or "guild_id" not in data):
            parse(data)

    parsers["MESSAGE_CREATE"] = parse_if_needed


async def respond(interaction: discord.Interaction, reply: Reply, private: bool) -> int | None:
    """As `interaction.response.send_message`, but returns the new message's id alone."""
    params = interaction_message_response_params(
        type=discord.InteractionResponseType.channel_message.value,
        flags=_PRIVATE if private else discord.utils.MISSING,
        previous_allowed_mentions=interaction.client.allowed_mentions,
        **reply.to_send(),
    )
    answer = await async_context.get().create_interaction_response(
        interaction.id, interaction.token, session=interaction._session, params=params
    )
    message_id = answer["interaction"].get("response_message_id")
    return int(message_id) if message_id else None
