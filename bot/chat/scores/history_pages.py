"""Reading a long stretch of a channel's history, so that a failure repeats only one page."""

from collections.abc import AsyncGenerator
from functools import partial

import discord

from bot.chat.delivery.permissions import Ability
from bot.chat.delivery.sender import Sender

A_PAGE = 100

Readable = discord.TextChannel | discord.Thread | discord.VoiceChannel


async def newest_first(sender: Sender, channel: Readable) -> AsyncGenerator[discord.Message, None]:
    async def read_page(before: discord.Message | None) -> list[discord.Message]:
        return [each async for each in channel.history(limit=A_PAGE, before=before)]

    oldest = None
    while True:
        page = await sender.call(partial(read_page, oldest), channel.id, Ability.READ_HISTORY)
        for message in page:
            yield message
        if len(page) < A_PAGE:
            return
        oldest = page[-1]
