"""Guesses that are typed in a server: a word in a game channel, or a word after a mention."""

import asyncio
import re
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.chat.channels.typed_guess_request import TypedGuessRequest
from bot.chat.client import WordCode
from bot.chat.dispatch.request import Request
from bot.chat.feature import Feature
from bot.chat.scores.wordle_posts import may_hold_results
from bot.game.typed import MAX_TYPED
from bot.services.channels import typed_guesses
from bot.storage.errors import DatabaseUnavailable


class TypedGuesses(Feature):
    async def cog_load(self) -> None:
        self.locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.bot.message_handlers.append(self.on_message)

    async def on_message(self, message: discord.Message) -> None:
        bot, server = self.bot, message.guild
        if server is None or message.author.bot or message.is_system():
            return
        if not (bot.intents.message_content or server.me in message.mentions):
            return
        text, to_bot = _without_mention(message.content, server)
        if not _is_one_word(text) or may_hold_results(message):
            return
        # The lock is fair, so a channel's guesses reach the database in the order that they came.
        async with self.locks.setdefault(message.channel.id, asyncio.Lock()):
            request = TypedGuessRequest(bot.services, message, bot.permissions, bot.channel_boards)
            try:
                is_guess = await request.read(typed_guesses.is_guess, text, to_bot=to_bot)
                is_guess = is_guess and not await bot.servers.quiet_notice(request.actor.place)
            except DatabaseUnavailable as error:
                length = bot.channel_boards.word_lengths.get(message.channel.id)
                if not (to_bot or (text.isalpha() and len(text) == length)):
                    raise
                await bot.dispatcher.handle(request, partial(_fail, error))
                return
        if is_guess:
            await bot.dispatcher.handle(request, partial(self.guess, request, text))

    async def guess(self, request: Request, text: str) -> None:
        await request.write(typed_guesses.guess, text)


async def _fail(error: Exception) -> None:
    """The dispatcher then tells the player that their word was not saved."""
    raise error


def _without_mention(text: str, server: discord.Guild) -> tuple[str, bool]:
    """Discord offers the bot's own role under the same name as the bot, so both count."""
    role_id = server.self_role.id if "<@&" in text and server.self_role else 0
    rest, mentions = re.subn(rf"<@!?{server.me.id}>|<@&{role_id}>", " ", text)
    return rest.strip(), mentions > 0


def _is_one_word(text: str) -> bool:
    return len(text) <= MAX_TYPED and len(text.split()) == 1


async def setup(bot: WordCode) -> None:
    await bot.add_cog(TypedGuesses(bot))
