"""Discord's messages as posts that may hold Wordle results, one at a time or a history of them."""

import time

import discord

from bot.game.errors import Refusal
from bot.game.pasted import resembles_result
from bot.services import reports
from bot.services.reports import WORDLE_APP, Post
from bot.ui.call import InteractionCall, person_of
from bot.ui.outages import survived
from bot.ui.reply import Reply
from bot.ui.screens import reports as screens

MAX_HISTORY = 100_000
POSTS_A_WRITE = 50
"""Few enough that no guess waits long behind one."""
PROGRESS_EVERY = 2.0


def may_hold_results(message: discord.Message) -> bool:
    return message.author.id == WORDLE_APP or resembles_result(message.content)


def post_of(message: discord.Message) -> Post:
    in_server = message.guild is not None
    return Post(
        person_of(message.author, in_server),
        message.author.bot,
        message.content,
        message.created_at.timestamp(),
        {user.id: person_of(user, in_server) for user in message.mentions},
    )


class Importer:
    def __init__(self) -> None:
        self._running: set[int] = set()

    async def run(self, call: InteractionCall, channel: discord.TextChannel) -> None:
        server_id = channel.guild.id
        if server_id in self._running:
            raise Refusal("An import is already running in this server.")
        self._running.add(server_id)
        try:
            await call.tell(screens.import_progress(channel.id, 0))
            read, posts = await _read(call, channel)
            found = refused = 0
            for start in range(0, len(posts), POSTS_A_WRITE):
                batch = posts[start : start + POSTS_A_WRITE]
                good, bad = await call.services.write(reports.record_history, server_id, batch)
                found, refused = found + good, refused + bad
            await _show(
                call, screens.import_done(channel.id, read, found, refused, read == MAX_HISTORY)
            )
        finally:
            self._running.discard(server_id)


async def _read(call: InteractionCall, channel: discord.TextChannel) -> tuple[int, list[Post]]:
    """The number of messages read, and the likely ones, oldest first: the first result stands."""
    read, posts, shown_at = 0, [], time.monotonic()
    async for message in channel.history(limit=MAX_HISTORY):
        read += 1
        if may_hold_results(message):
            posts.append(post_of(message))
        if time.monotonic() > shown_at + PROGRESS_EVERY:
            await _show(call, screens.import_progress(channel.id, read))
            shown_at = time.monotonic()
    return read, posts[::-1]


async def _show(call: InteractionCall, reply: Reply) -> None:
    if not call.interaction.is_expired():
        with survived("Showing an import's progress"):
            await call.interaction.edit_original_response(**reply.to_edit())
