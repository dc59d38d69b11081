"""Asking Discord whether the Message Content intent is on in the developer portal."""

import aiohttp
import discord

from bot.chat.delivery.deadlines import add_deadlines


async def is_on(token: str) -> bool:
    """Read the application's flags. This opens no gateway connection, so it uses up no login.

    Discord sets one flag for a bot that has passed its review, and another for a smaller bot.
    """
    add_deadlines(hooks := aiohttp.TraceConfig())
    async with discord.Client(intents=discord.Intents(guilds=True), http_trace=hooks) as client:
        await client.login(token)
        flags = client.application_flags
    return flags.gateway_message_content or flags.gateway_message_content_limited
