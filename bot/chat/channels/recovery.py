"""Putting a server's channels right after the bot has been away, or has lost track of a message."""

from contextlib import suppress
from datetime import datetime
from functools import partial

import discord
from cachetools import TTLCache

from bot.chat.challenges.card_publisher import CardPublisher
from bot.chat.channels import typed_word
from bot.chat.channels.channel_publisher import ChannelBoardPublisher
from bot.chat.delivery.deadlines import ANSWER_WITHIN
from bot.chat.delivery.failures import UNKNOWN_CHANNEL, Undeliverable
from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.old_boards import CHECKING_A_MESSAGE, OldBoardDeleter
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.permissions import Ability
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch import actions
from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import custom_ids_of
from bot.chat.matches.card_publisher import MatchCardPublisher
from bot.game.messages import Message
from bot.services import upkeep
from bot.services.channels import recovery
from bot.services.runner import Services

MESSAGES_SEARCHED, MESSAGES_WATCHED = 100, 10_000
RECORDED_WITHIN = ANSWER_WITHIN + 2
"""These seconds allow for one request that times out, and for its retry."""

CHALLENGE_CARD_BUTTONS = (Action.ACCEPT, Action.RACE_AGAIN, Action.REMATCH)

WORDS_MISSED = Message("I was offline for a while, and missed some words. Please type them again.")


class ChannelRecovery:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        sender: Sender,
        outbox: Outbox,
        old_boards: OldBoardDeleter,
        boards: ChannelBoardPublisher,
        cards: CardPublisher,
        match_cards: MatchCardPublisher,
    ) -> None:
        self._client = client
        self._services = services
        self._sender = sender
        self._outbox = outbox
        self._old_boards = old_boards
        self._boards = boards
        self._cards = cards
        self._match_cards = match_cards
        self._watched: TTLCache[int, bool] = TTLCache(MESSAGES_WATCHED, RECORDED_WITHIN)
        """The bot's newest messages, which their senders may still be about to record."""

    def catch_up(self, guild: discord.Guild) -> None:
        purpose = Purpose("Checking a server's channels", Priority.CARD, guild.id)
        self._outbox.update(purpose, guild.id, partial(self._check_server, guild))

    def note_own_message(self, message: discord.Message) -> None:
        """A call can take effect although it fails, and then only the gateway gives the id."""
        self._delete_if_repeated(message)
        if message.id in self._old_boards.recorded:
            return
        if message.guild is None or message.flags.ephemeral or not _subject_of(message):
            return

        async def adopt() -> None:
            if message.id not in self._boards.deleted and await self._adopt(message):
                self._boards.refresh(message.channel.id)

        self._watched[message.id] = True
        purpose = Purpose(CHECKING_A_MESSAGE, Priority.CARD, message.guild.id)
        self._outbox.update_later(RECORDED_WITHIN, purpose, message.id, adopt)

    async def _check_server(self, guild: discord.Guild) -> None:
        back_at = self._services.clock.now()
        found = await self._services.read(recovery.channels_of, guild.id)
        for channel_id in found.chosen:
            if guild.get_channel_or_thread(channel_id) is None:
                purpose = Purpose("Looking for a channel", Priority.REMINDER, guild.id)
                work = partial(self._forget_if_deleted, guild.id, channel_id)
                self._outbox.update(purpose, channel_id, work)
        for channel_id, board_id in found.boards.items():
            if (channel := guild.get_channel_or_thread(channel_id)) is not None:
                # With thousands of channels, those where something has happened go first.
                is_unchanged = getattr(channel, "last_message_id", None) == board_id
                priority = Priority.REMINDER if is_unchanged else Priority.CARD
                work = partial(self._check_boards, channel_id, board_id, back_at)
                self._outbox.update(
                    Purpose("Checking a board", priority, guild.id), channel_id, work
                )

    async def _forget_if_deleted(self, server_id: int, channel_id: int) -> None:
        """An archived thread is missing from the cache too, so only Discord can say."""
        try:
            await self._sender.call(partial(self._client.fetch_channel, channel_id))
        except Undeliverable as failure:
            if failure.code == UNKNOWN_CHANNEL:
                await self._services.write(upkeep.channel_deleted, server_id, channel_id)

    async def _check_boards(self, channel_id: int, board_id: int, back_at: datetime) -> None:
        if not self._sender.may(channel_id, Ability.READ_HISTORY):
            self._boards.refresh(channel_id)
        messages = await self._sender.history(channel_id, MESSAGES_SEARCHED)
        for message in reversed(messages):
            self._delete_if_repeated(message)
            if message.id not in self._watched:
                await self._adopt(message)
        if board_id and await self._is_gone(channel_id, board_id, messages):
            self._boards.deleted[board_id] = True
        unread = [
            (each.id, typed.text)
            for each in messages
            if each.id > board_id > 0
            and each.created_at <= back_at
            and not any(reaction.me for reaction in each.reactions)
            and (typed := typed_word.read(each, reads_chat=self._client.intents.message_content))
        ]
        if await self._services.read(recovery.missed_a_word, channel_id, unread):
            self._boards.refresh(channel_id, resend=True, note=WORDS_MISSED)
        else:
            self._boards.refresh(channel_id)

    def _delete_if_repeated(self, message: discord.Message) -> None:
        if message.author == self._client.user and (
            older := self._sender.public_replies.note(message)
        ):
            self._old_boards.delete(message.channel.id, older)

    async def _adopt(self, message: discord.Message) -> bool:
        """Record a board or a card that the database may lack. Returns False if this is neither."""
        if message.author != self._client.user or message.id in self._old_boards.recorded:
            return False
        if (subject := _subject_of(message)) is None:
            return False
        where, (action, subject_id) = (message.channel.id, message.id), subject
        if action in CHALLENGE_CARD_BUTTONS:
            extra = await self._cards.adopt(subject_id, *where)
        elif action == Action.MANAGE_MATCH:
            extra = await self._match_cards.adopt(subject_id, *where)
        else:
            extra = await self._services.write(
                recovery.adopt_board, *where, subject_id, is_final=action == Action.SHARE
            )
        if extra is not None:
            self._old_boards.delete(message.channel.id, extra)
        return True

    async def _is_gone(self, channel_id: int, board_id: int, latest: list[discord.Message]) -> bool:
        if len(latest) < MESSAGES_SEARCHED or board_id >= latest[-1].id:
            return all(each.id != board_id for each in latest)
        with suppress(discord.NotFound):
            channel = self._client.get_partial_messageable(channel_id)
            await self._sender.call(partial(channel.fetch_message, board_id))
            return False
        return True


def _subject_of(message: discord.Message) -> tuple[str, int] | None:
    """The first of these buttons says whether this is an open board, a finished one or a card."""
    buttons = map(actions.parse, filter(None, custom_ids_of(message))) if message.embeds else ()
    telling = (Action.GIVE_UP, Action.SHARE, Action.MANAGE_MATCH, *CHALLENGE_CARD_BUTTONS)
    found = ((action, int(arguments[0])) for action, arguments in buttons if action in telling)
    return next(found, None)
