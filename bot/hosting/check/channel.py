"""Doing each kind of thing that the bot does in a channel, reading it back, and tidying up."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat.delivery.failures import (
    DISCORD_FAILURES,
    UNKNOWN_CHANNEL,
    describe_failure,
    is_permanent_failure,
)
from bot.chat.drawing.pictures.icon import draw_icon
from bot.chat.drawing.pictures.tiles import tiles_of
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import Theme, ThemeRenderer
from bot.chat.drawing.reply import Button, File, Reply, panel, with_picture
from bot.game.language import ENGLISH
from bot.game.marks import Row, mark
from bot.game.rules import Rules
from bot.hosting.application import PATIENCE
from bot.hosting.check.findings import Finding, Skipped, Status
from bot.hosting.check.installation import Installation

SECRET, FIRST_GUESS = "crane", "react"
REACTION = "✅"
MISSING_ACCESS, MISSING_PERMISSIONS = 50001, 50013
_TRY_AGAIN = "Run the check again."


class ChannelTrial:
    """Each public method is a check. They run in the order in which they are written."""

    def __init__(self, channel_id: int) -> None:
        self._channel_id = channel_id
        self._channel: discord.abc.Messageable | None = None
        self._theme = ThemeRenderer()
        self._footer = f"This is test {secrets.token_hex(3)} of Word Code. It deletes itself."
        self._board: discord.Message | None = None
        self._posted: list[discord.Message] = []
        self._has_unanswered_post = False

    async def find_channel(self, installation: Installation) -> Finding:
        try:
            async with asyncio.timeout(PATIENCE):
                channel = await installation.client.fetch_channel(self._channel_id)
        except DISCORD_FAILURES as error:
            return _failure(Status.FAIL, "Opening the channel", error, "View Channel")
        if not isinstance(channel, discord.abc.Messageable):
            fix = "Give the id of a text channel or a thread."
            return Finding(Status.FAIL, "That kind of channel holds no messages.", fix)
        listed = installation.settings.servers
        if listed and channel.guild and channel.guild.id not in listed:
            return Finding(
                Status.FAIL,
                "That channel's server is not in WORDCODE_SERVERS, so the bot posts nothing there.",
                f"Add {channel.guild.id} to that setting, and restart the bot.",
            )
        self._channel = channel
        return Finding(Status.OK, f"The bot can see #{channel}.")

    async def post_board(self, installation: Installation) -> Finding:
        async def post() -> discord.Message:
            self._board = await self._post(self._draw(FIRST_GUESS))
            return self._board

        self._require_channel()
        if installation.settings.letter_tiles:
            # The check of the tiles has already reported a failure here.
            with suppress(*DISCORD_FAILURES):
                self._theme = await _theme_with_tiles(installation.client)
        is_thread = isinstance(self._channel, discord.Thread)
        return await _try(
            f"Posting a board with {'tiles' if self._theme.has_tiles else 'plain squares'}",
            post,
            lambda seen: self._shows(seen, FIRST_GUESS) and bool(seen.components),
            needs=f"Send Messages{' in Threads' if is_thread else ''} and Embed Links",
            if_not=Status.FAIL,
        )

    async def post_picture(self, _: Installation) -> Finding:
        self._require_board()
        picture = File("check.png", draw_icon(), "Four tiles that spell WORD")
        reply = with_picture(Reply(embed=panel("Word Code", "A picture", self._footer)), picture)
        return await _try(
            "Posting a picture",
            lambda: self._post(reply),
            # Discord may list a file that an embed shows only as that embed's image.
            lambda seen: any(each.image.url for each in seen.embeds),
            needs="Attach Files",
            if_not=Status.WARN,
        )

    async def edit_board(self, _: Installation) -> Finding:
        board = self._require_board()
        return await _try(
            "Editing the board",
            lambda: board.edit(**self._draw(FIRST_GUESS, SECRET).to_edit()),
            lambda seen: self._shows(seen, FIRST_GUESS, SECRET),
            needs="View Channel",
            if_not=Status.FAIL,
        )

    async def react(self, _: Installation) -> Finding:
        async def add_reaction() -> discord.Message:
            await board.add_reaction(REACTION)
            return board

        board = self._require_board()
        return await _try(
            "Adding a reaction",
            add_reaction,
            lambda seen: any(each.me and each.emoji == REACTION for each in seen.reactions),
            needs="Add Reactions and Read Message History",
            if_not=Status.WARN,
        )

    async def tidy_up(self, _: Installation) -> Finding:
        if not (self._posted or self._has_unanswered_post):
            raise Skipped("Nothing was posted.")
        if self._has_unanswered_post:
            with suppress(*DISCORD_FAILURES):
                await self._find_unanswered_posts()
        for message in list(self._posted):
            with suppress(*DISCORD_FAILURES):
                await _delete(message)
                self._posted.remove(message)
        if self._posted or self._has_unanswered_post:
            links = "".join(f" {each.jump_url}" for each in self._posted)
            return Finding(
                Status.WARN, "Test messages may be left in the channel.", f"Delete them.{links}"
            )
        return Finding(Status.OK, "The test messages are deleted.")

    async def _post(self, reply: Reply) -> discord.Message:
        was_unanswered, self._has_unanswered_post = self._has_unanswered_post, True
        try:
            message = await self._require_channel().send(**reply.to_send(), silent=True)
        except discord.HTTPException as error:
            self._has_unanswered_post = was_unanswered or not is_permanent_failure(error)
            raise
        self._has_unanswered_post = was_unanswered
        self._posted.append(message)
        return message

    async def _find_unanswered_posts(self) -> None:
        """Discord may have taken a message although its answer never came."""
        async with asyncio.timeout(PATIENCE):
            recent = [each async for each in self._require_channel().history(limit=50)]
        for message in recent:
            is_ours = any(embed.footer.text == self._footer for embed in message.embeds)
            if is_ours and message not in self._posted:
                self._posted.append(message)
        # Without Read Message History, Discord lists nothing, which proves nothing.
        self._has_unanswered_post = not recent

    def _draw(self, *guesses: str) -> Reply:
        embed = panel("Word Code", self._rows(*guesses), self._footer)
        return Reply(embed=embed, buttons=[Button("Guess", "check", disabled=True)])

    def _rows(self, *guesses: str) -> str:
        rows = (Row(guess, mark(SECRET, guess)) for guess in guesses)
        return "\n".join(RENDERERS[Rules.name].row(row, self._theme) for row in rows)

    def _shows(self, message: discord.Message, *guesses: str) -> bool:
        return [each.description for each in message.embeds] == [self._rows(*guesses)]

    def _require_channel(self) -> discord.abc.Messageable:
        if self._channel is None:
            raise Skipped("This needs the channel.")
        return self._channel

    def _require_board(self) -> discord.Message:
        if self._board is None:
            raise Skipped("This needs the board.")
        return self._board


async def _try(
    doing: str,
    act: Callable[[], Awaitable[discord.Message]],
    looks_right: Callable[[discord.Message], bool],
    *,
    needs: str,
    if_not: Status,
) -> Finding:
    try:
        async with asyncio.timeout(PATIENCE):
            message = await act()
    except DISCORD_FAILURES as error:
        return _failure(if_not, doing, error, needs)
    # Discord drops an embed silently if the bot may not send one, and the answer shows that too.
    dropped = Finding(if_not, f"{doing} did not show what was sent.", _grant(needs))
    try:
        async with asyncio.timeout(PATIENCE):
            seen = await message.fetch()
    except DISCORD_FAILURES as error:
        if not message.embeds:
            return dropped
        found = _failure(Status.WARN, "reading it back", error, "Read Message History")
        return replace(found, message=f"{doing} worked, but {found.message}")
    return (
        Finding(Status.OK, f"{doing} worked, and was read back.") if looks_right(seen) else dropped
    )


def _failure(status: Status, doing: str, error: BaseException, needs: str) -> Finding:
    code = error.code if isinstance(error, discord.HTTPException) else None
    fixes: dict[int | None, str] = {
        UNKNOWN_CHANNEL: "Choose Copy Link in the channel's menu, and give that link.",
        MISSING_ACCESS: f"Check that the bot is in that server. {_grant(needs)}",
        MISSING_PERMISSIONS: _grant(needs),
    }
    fix = fixes.get(code, "Try another channel." if is_permanent_failure(error) else _TRY_AGAIN)
    return Finding(status, f"{doing} failed: {describe_failure(error)}.", fix)


def _grant(permissions: str) -> str:
    return f"Give the bot {permissions} in that channel."


async def _delete(message: discord.Message) -> None:
    with suppress(discord.NotFound):
        async with asyncio.timeout(PATIENCE):
            await message.delete()


async def _theme_with_tiles(client: discord.Client) -> ThemeRenderer:
    """Like the bot, this uses plain squares until every tile is uploaded."""
    async with asyncio.timeout(PATIENCE):
        uploaded = {each.name: str(each) for each in await client.fetch_application_emojis()}
    wanted = tiles_of(ENGLISH)
    if not wanted.keys() <= uploaded.keys():
        return ThemeRenderer()
    return ThemeRenderer(Theme.STANDARD, {tile: uploaded[name] for name, tile in wanted.items()})
