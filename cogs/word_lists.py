"""`/list`: a server's own words."""

import asyncio

import discord
from discord import Interaction, app_commands

from bot.chat.client import WordCode
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.request import Request
from bot.chat.feature import (
    LANGUAGE_CHOICES,
    Feature,
    LanguageCode,
    ShortText,
    complete_list,
    handles,
)
from bot.chat.lists import word_lists as screens
from bot.game import own_list
from bot.game.messages import N_
from bot.services.channels import redrawing
from bot.services.cooldown import Cooldown
from bot.services.lists import own_lists
from bot.services.lists.own_lists import Draft

NAME_HELP = "The list's name"


class WordLists(Feature):
    group = app_commands.Group(
        name="list",
        description="This server's own word lists",
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    async def cog_load(self) -> None:
        self.cooldown = Cooldown(
            30,
            60,
            N_("The limit is {most} requests about lists in {seconds} seconds. Try again {when}."),
        )
        self.reading = asyncio.Lock()

    @group.command(description="Add a list of words from a file, or by pasting them")
    @app_commands.describe(
        name="A name for the list. The name of an existing list replaces its words.",
        file="A text or CSV file of words, each with an optional clue. Leave this out to paste.",
        language="The language of the words (usually this server's)",
    )
    @app_commands.choices(language=LANGUAGE_CHOICES)
    async def add(
        self,
        interaction: Interaction,
        name: ShortText,
        file: discord.Attachment | None = None,
        language: str | None = None,
    ) -> None:
        request = request_of(interaction)
        draft = await request.read(own_lists.prepare, name, language)
        if file is None:
            await request.open_form(screens.paste_form(draft))
            return
        own_list.check_size(file.size)
        self._count(request)
        await self._add(request, draft, own_list.decode_file(await file.read()))

    @handles(Action.LIST_FORM)
    async def add_pasted(self, request: Request, code: LanguageCode, name: str, text: str) -> None:
        self._count(request)
        await self._add(request, await request.read(own_lists.prepare, name, code), text)

    @group.command(description="Get a list's words and clues as a CSV file")
    @app_commands.describe(name=NAME_HELP)
    @app_commands.autocomplete(name=complete_list)
    async def show(self, interaction: Interaction, name: ShortText) -> None:
        request = request_of(interaction)
        self._count(request)
        await request.reply_privately(screens.shown(await request.read(own_lists.contents, name)))

    @group.command(description="Remove a list")
    @app_commands.describe(name=NAME_HELP)
    @app_commands.autocomplete(name=complete_list)
    async def remove(self, interaction: Interaction, name: ShortText) -> None:
        request = request_of(interaction)
        await request.reply_privately(
            screens.removed(await request.write(redrawing.remove_list, name))
        )

    @group.command(description="Get each player's results on a list as a CSV file")
    @app_commands.describe(name=NAME_HELP)
    @app_commands.autocomplete(name=complete_list)
    async def results(self, interaction: Interaction, name: ShortText) -> None:
        request = request_of(interaction)
        self._count(request)
        found = await request.read(own_lists.results, name)
        await request.reply_privately(await asyncio.to_thread(screens.results, found))

    async def _add(self, request: Request, draft: Draft, text: str) -> None:
        # One list is read at a time, so that many uploads cannot crowd out the event loop.
        async with self.reading:
            words = await asyncio.to_thread(
                own_list.read_list, text, draft.language, draft.lexicon, draft.word_filter
            )
        replaced = bool(words.clues) and await request.write(redrawing.add_list, draft, words)
        await request.reply_privately(screens.added(draft, words, replaced=replaced))

    def _count(self, request: Request) -> None:
        self.cooldown.take(request.actor.id, request.services.now())


async def setup(bot: WordCode) -> None:
    await bot.add_cog(WordLists(bot))
