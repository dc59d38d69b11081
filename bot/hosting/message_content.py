"""Asking Discord whether the Message Content intent is on in the developer portal."""

import discord


async def is_on(token: str) -> bool:
    """Read the application's flags. This opens no gateway connection, so it uses up no login.

    Discord sets one flag for a bot that has passed its review, and another for a smaller bot.
    """
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        flags = client.application_flags
    return flags.gateway_message_content or flags.gateway_message_content_limited
