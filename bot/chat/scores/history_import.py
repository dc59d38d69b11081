"""Recording the Wordle results in a channel's history, for `/server import`."""

import time
from collections.abc import AsyncIterator

import discord

from bot.chat.delivery.failures import Undeliverable, log_and_continue
from bot.chat.delivery.gate import Priority, Purpose, for_purpose
from bot.chat.delivery.permissions import Ability, missing_permissions
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch.interaction_request import InteractionRequest
from bot.chat.drawing.reply import Reply
from bot.chat.scores import wordle_results as screens
from bot.chat.scores.history_pages import newest_first
from bot.chat.scores.wordle_posts import ResultsChannel, may_hold_results, post_of
from bot.game.errors import Refusal
from bot.services.scores import wordle_results
from bot.services.scores.wordle_results import Post

MAX_HISTORY = 100_000
MAX_OLD_THREADS = 2000
POSTS_A_WRITE = 50
"""Posts are recorded in batches of this size, so that no guess waits long for the database."""
PROGRESS_EVERY = 2.0


class HistoryImporter:
    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        self._running: set[int] = set()

    async def run(self, request: InteractionRequest, channel: ResultsChannel) -> None:
        server_id = channel.guild.id
        if server_id in self._running:
            raise Refusal("An import is already running in this server.")
        self._running.add(server_id)
        try:
            await request.reply_privately(screens.import_progress(channel.id, 0))
            with for_purpose(Purpose("Importing results", Priority.REMINDER, server_id)):
                read, posts = await _read(request, self._sender, channel)
            found = refused = 0
            for start in range(0, len(posts), POSTS_A_WRITE):
                batch = posts[start : start + POSTS_A_WRITE]
                good, bad = await request.services.write(
                    wordle_results.record_history, server_id, batch
                )
                found, refused = found + good, refused + bad
            await _show(
                request,
                screens.import_done(channel.id, read, found, refused, cut=read == MAX_HISTORY),
            )
        except Undeliverable:
            raise Refusal(
                "Discord would not let me read that history, so nothing was recorded. Check my "
                "permissions there, and try again."
            ) from None
        finally:
            self._running.discard(server_id)


async def _read(
    request: InteractionRequest, sender: Sender, channel: ResultsChannel
) -> tuple[int, list[Post]]:
    """Return how many messages were read, and those that may hold results.

    The posts are oldest first, because a player's first result for a puzzle is the one that counts.
    """
    read, posts, shown_at = 0, [], time.monotonic()
    async for message in _messages(sender, channel):
        read += 1
        if may_hold_results(message):
            posts.append(post_of(message))
        if time.monotonic() > shown_at + PROGRESS_EVERY:
            await _show(request, screens.import_progress(channel.id, read))
            shown_at = time.monotonic()
        if read == MAX_HISTORY:
            break
    return read, sorted(posts, key=lambda post: post.message_id)


async def _messages(sender: Sender, channel: ResultsChannel) -> AsyncIterator[discord.Message]:
    """Yield the messages of a channel, and then those of its threads."""
    if not isinstance(channel, discord.ForumChannel):
        async for message in newest_first(sender, channel):
            yield message
    if isinstance(channel, discord.TextChannel | discord.ForumChannel):

        async def list_archived() -> list[discord.Thread]:
            return [thread async for thread in channel.archived_threads(limit=MAX_OLD_THREADS)]

        archived = await sender.call(list_archived)
        for thread in dict.fromkeys([*channel.threads, *archived]):
            if not missing_permissions(thread, Ability.READ_HISTORY):
                async for message in newest_first(sender, thread):
                    yield message


async def _show(request: InteractionRequest, reply: Reply) -> None:
    if not request.interaction.is_expired():
        with log_and_continue("Showing an import's progress"):
            await request.interaction.edit_original_response(**reply.to_edit())
