"""Adding, showing and removing a server's own lists."""

import discord
from discord import Interaction, app_commands

from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.request import Request
from bot.chat.feature import (
    LANGUAGE_CHOICES,
    LanguageCode,
    ShortText,
    complete_list,
    handles,
)
from bot.chat.lists import preview as previewing
from bot.chat.lists import word_lists as screens
from bot.chat.lists.preview import LayoutKey
from bot.chat.lists.turns import ServerTurns
from bot.game import own_list
from bot.game.list_upload import Upload
from bot.services.channels import redrawing
from bot.services.lists import own_lists, previews
from bot.services.lists.own_lists import Draft
from bot.services.lists.previews import Examined, Pending
from cogs.lists.group import NAME_HELP, ListCommands, lists


class WordCommands(ListCommands):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.turns = ServerTurns()

    @lists.command(description="Add a list of words from a file, or by pasting them")
    @app_commands.describe(
        name="A name for the list. The name of an existing list replaces its words.",
        file="A text, CSV, .xlsx or .ods file of words and their clues. Leave this out to paste.",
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
        self.count_request(request)
        data = await file.read()
        upload = await self.turns.run(
            interaction.guild_id, own_list.decode_file, data, draft.language
        )
        await self._begin_preview(request, draft, upload)

    @handles(Action.LIST_FORM)
    async def add_pasted(self, request: Request, code: LanguageCode, name: str, text: str) -> None:
        self.count_request(request)
        draft = await request.read(own_lists.prepare, name.replace(screens.COLON_IN_ID, ":"), code)
        await self._begin_preview(request, draft, Upload(text))

    @handles(Action.LIST_LAYOUT)
    async def change_layout(
        self, request: Request, preview_id: int, _menu: str, key: LayoutKey
    ) -> None:
        self.count_request(request)
        pending, found = await self._examine(request, preview_id, key)
        await request.edit_or_reply_privately(previewing.preview(pending, found))

    @handles(Action.LIST_SAVE)
    async def save(self, request: Request, preview_id: int, key: LayoutKey) -> None:
        pending, found = await self._examine(request, preview_id, key)
        replaced = await request.write(redrawing.save_list, pending, found.words)
        reply = screens.added(pending.draft, found.words, replaced=replaced)
        await request.edit_or_reply_privately(reply)

    @handles(Action.LIST_CANCEL)
    async def cancel(self, request: Request, preview_id: int) -> None:
        await request.write(previews.close, preview_id)
        await request.edit_or_reply_privately(previewing.cancelled())

    @lists.command(description="Get a list's words and clues as a CSV file")
    @app_commands.describe(name=NAME_HELP)
    @app_commands.autocomplete(name=complete_list)
    async def show(self, interaction: Interaction, name: ShortText) -> None:
        request = request_of(interaction)
        self.count_request(request)
        await request.reply_privately(screens.shown(await request.read(own_lists.contents, name)))

    @lists.command(description="Remove a list")
    @app_commands.describe(name=NAME_HELP)
    @app_commands.autocomplete(name=complete_list)
    async def remove(self, interaction: Interaction, name: ShortText) -> None:
        request = request_of(interaction)
        await request.reply_privately(
            screens.removed(await request.write(redrawing.remove_list, name))
        )

    async def _begin_preview(self, request: Request, draft: Draft, upload: Upload) -> None:
        found = await self.turns.run(request.actor.place.server_id, previews.examine, draft, upload)
        pending = Pending(await request.write(previews.begin, draft, upload), draft, upload)
        await request.reply_privately(previewing.preview(pending, found))

    async def _examine(
        self, request: Request, preview_id: int, key: str
    ) -> tuple[Pending, Examined]:
        pending = await request.read(previews.load, preview_id)
        server_id, layout = pending.preview.server_id, previewing.layout_of(key)
        return pending, await self.turns.run(
            server_id, previews.examine, pending.draft, pending.upload, layout
        )
