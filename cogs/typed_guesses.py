"""Guesses that are typed in a server: a word in a game channel, or a word after a mention."""

import asyncio
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot.chat.channels import typed_word
from bot.chat.channels.typed_guess_request import TypedGuessRequest
from bot.chat.channels.typed_word import TypedWord
from bot.chat.client import WordCode
from bot.chat.dispatch.request import Request
from bot.chat.drawing.text import escape, labelled
from bot.chat.feature import Feature, listens
from bot.chat.play import game_choice as screens
from bot.game.errors import Refusal
from bot.game.messages import Message
from bot.locales.translation import using_locale
from bot.locales.typed_terms import pegs_in_english
from bot.services.channels import typed_guesses
from bot.services.play.game_choice import GameChoice
from bot.storage.errors import DatabaseUnavailable

REFUSALS_REMEMBERED = 5000
QUESTION_STAYS = 30
"""This is in seconds."""

_MENTION_ME = Message(
    "That mentioned my role, so Discord hid your word from me. Reply to the board, or pick my own "
    "name from the list."
)


class TypedGuesses(Feature):
    async def cog_load(self) -> None:
        self.locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.refused_at: LRUCache[int, float] = LRUCache(REFUSALS_REMEMBERED)
        """When each refused message was typed. Only these are read again if they are edited."""
        self.bot.message_handlers.append(self.on_message)

    async def on_message(self, message: discord.Message) -> None:
        if not self.bot.intents.message_content and typed_word.is_hidden_role_mention(message):
            request = TypedGuessRequest(
                self.bot.services, message, self.bot.sender, self.bot.feedback
            )
            await self.bot.dispatcher.handle(request, partial(_fail, Refusal(_MENTION_ME)))
        else:
            await self._read(message, edited=False)

    @listens()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at is not None and event.message_id in self.refused_at:
            await self._read(event.message, edited=True)

    async def _read(self, message: discord.Message, *, edited: bool) -> None:
        bot = self.bot
        if (typed := typed_word.read(message, reads_chat=bot.intents.message_content)) is None:
            return
        request = TypedGuessRequest(bot.services, message, bot.sender, bot.feedback)
        # The lock is fair, so a channel's guesses reach the database in the order that they came.
        async with self.locks.setdefault(message.channel.id, asyncio.Lock()):
            try:
                with using_locale(await bot.locales.of_server(request.actor.place.server_id)):
                    typed = typed._replace(text=pegs_in_english(typed.text))
                is_guess = await self._is_guess(request, typed)
                if is_guess and edited:
                    typed_at = self.refused_at.get(message.id, 0)
                    is_guess = await request.read(typed_guesses.is_in_open_round, typed_at)
            except DatabaseUnavailable as error:
                if typed.to_bot or self._looks_like_a_guess(request, typed.text):
                    await bot.dispatcher.handle(request, partial(_fail, error))
                return
        if is_guess:
            await bot.dispatcher.handle(
                request, partial(self.guess, request, typed.text, edited=edited)
            )

    async def _is_guess(self, request: Request, typed: TypedWord) -> bool:
        """Most chat is told from a guess by the cached settings, with no query."""
        place = request.actor.place
        assert place.server_id is not None
        rules = (await self.bot.servers.get(place.server_id)).game_channels.get(request.channel_id)
        is_one_word = len(typed.text.split()) == 1
        may_fit = rules is not None and (is_one_word or rules.word_list or not rules.uses_words)
        if not (typed.to_bot or may_fit):
            return False
        if await self.bot.servers.quiet_notice(place):
            return False
        return await request.read(typed_guesses.is_guess, typed.text, to_bot=typed.to_bot)

    def _looks_like_a_guess(self, request: Request, text: str) -> bool:
        """Judge by the cached settings alone, for when the database is down."""
        known = self.bot.servers.peek(request.actor.place.server_id)
        rules = known.game_channels.get(request.channel_id) if known else None
        return rules is not None and text.isalpha() and len(text) == rules.length

    async def guess(self, request: TypedGuessRequest, text: str, *, edited: bool) -> None:
        message_id, typed_at = request.actor.request_id, request.services.now()
        try:
            await request.check_board_can_be_shown()
            outcome = await request.write(typed_guesses.guess, text)
        except Refusal:
            self.refused_at.setdefault(message_id, typed_at)
            raise
        self.refused_at.pop(message_id, None)
        if isinstance(outcome, GameChoice):
            await self._ask(request, outcome)
        if edited:
            await request.remove_reactions()

    async def _ask(self, request: Request, choice: GameChoice) -> None:
        """Ask in private if an interaction allows it, or else in a notice that soon disappears."""
        bot, actor = self.bot, request.actor
        with using_locale(await bot.locales.of_player(actor.id)):
            question = screens.ask_about_word(choice, actor.request_id)
        if await bot.dispatcher.follow_ups.send(actor.id, request.channel_id, question):
            return
        addressed = labelled(f"**{escape(actor.person.nickname)}**", question.text or "")
        if message_id := await request.reply_publicly(replace(question, text=addressed)):
            await bot.old_boards.delete_later(request.channel_id, message_id, QUESTION_STAYS)


async def _fail(error: Exception) -> None:
    """The dispatcher then tells the player why their word was not played."""
    raise error


async def setup(bot: WordCode) -> None:
    await bot.add_cog(TypedGuesses(bot))
