"""The panel that shows a server's settings, and its controls."""

from dataclasses import replace
from typing import Literal

import discord

from bot.chat.accounts import languages as language_screens
from bot.chat.accounts import server_check, server_panel, zone_menu
from bot.chat.accounts import settings as screens
from bot.chat.channels import game_channel as channel_screens
from bot.chat.delivery.permissions import Ability
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.interaction_request import InteractionRequest
from bot.chat.dispatch.request import Request
from bot.chat.drawing.text import lines
from bot.chat.feature import LanguageCode, handles
from bot.chat.scores import champion_roles
from bot.game.errors import Refusal
from bot.locales.translation import gettext, reader_language
from bot.services.accounts import preferences, server_settings
from bot.services.accounts.server_settings import Changes
from bot.services.channels import setup as channel_setup
from bot.services.play.game_options import GameOptions
from cogs.server.examination import examine
from cogs.server.group import (
    GAMES_NEED,
    RECAP_NEEDS,
    ServerCommands,
    require_manager,
    require_permissions,
)


class Panel(ServerCommands):
    @handles(Action.SET_UP)
    async def open_panel(self, request: Request) -> None:
        require_manager(request)
        await self.show_panel(request)

    @handles(Action.SET_GAME_CHANNEL)
    async def set_game_channel(self, request: Request, channel_id: int) -> None:
        self._check_channel(request, channel_id, GAMES_NEED)
        done = await request.write(channel_setup.enable, channel_id, None, GameOptions())
        reply = channel_screens.set_up(done, reads_chat=self.bot.intents.message_content)
        await self.show_panel(request, reply.text)

    @handles(Action.SET_RECAP_CHANNEL)
    async def set_recap_channel(self, request: Request, channel_id: int) -> None:
        self._check_channel(request, channel_id, RECAP_NEEDS)
        note = gettext(
            "Today's card and the daily recap will be posted in {channel}.",
            channel=f"<#{channel_id}>",
        )
        await self.change_settings(request, Changes({"recap_channel_id": channel_id}), note)

    @handles(Action.SET_LANGUAGE)
    async def set_language(self, request: Request, code: LanguageCode | Literal["any"]) -> None:
        """This is also on the welcome, where anyone but a manager chooses for themselves alone."""
        if request.actor.manager or code == server_settings.ANY_LANGUAGE:
            require_manager(request)
            await self.change_settings(request, Changes({"language": code}))
        else:
            await request.write(preferences.change, preferences.Changes(language=code))
            await request.reply_privately(language_screens.chosen_by_player(code))

    @handles(Action.SET_ZONE)
    async def set_zone(self, request: InteractionRequest, zone: str) -> None:
        if zone == zone_menu.ELSEWHERE:
            await request.open_form(zone_menu.form(Action.SET_ZONE_FORM))
        else:
            await self.set_typed_zone(request, zone)

    @handles(Action.SET_ZONE_FORM)
    async def set_typed_zone(self, request: Request, text: str) -> None:
        """As with the language, anyone but a manager chooses for themselves alone."""
        if request.actor.manager:
            await self.change_settings(request, Changes({"zone": text}))
        else:
            chosen = await request.write(preferences.choose_zone, text)
            await request.reply_privately(zone_menu.chosen_by_player(chosen))

    @handles(Action.SET_QUIET)
    async def set_quiet(self, request: Request, *, on: bool) -> None:
        require_manager(request)
        await self.change_settings(request, Changes({"quiet_elsewhere": on}))

    @handles(Action.SET_FAMILY_FRIENDLY)
    async def set_family_friendly(self, request: Request, *, on: bool) -> None:
        require_manager(request)
        await self.change_settings(request, Changes({"family_friendly": on}))

    @handles(Action.CREATE_ROLE)
    async def create_role(self, request: InteractionRequest) -> None:
        require_manager(request)
        chosen, manager = await request.read(server_settings.settings), request.interaction.user
        assert isinstance(manager, discord.Member)
        role = await champion_roles.create_role(manager, chosen.server.created_role_id)
        changes = Changes({"champion_role_id": role.id, "created_role_id": role.id})
        await self.change_settings(request, changes)

    async def change_settings(
        self, request: Request, changes: Changes, note: str | None = None
    ) -> None:
        await request.write(server_settings.configure, changes)
        if code := changes.values.get("language"):
            note = lines(language_screens.chosen_for_server(code), note)
        await self.show_panel(request, note)

    async def show_panel(self, request: Request, note: str | None = None) -> None:
        chosen = await request.read(server_settings.settings)
        check, here = await examine(self.bot, chosen), request.channel_id
        settings = screens.of_server(chosen, check.recap_channel_id, server_check.warnings(check))
        panel = server_panel.with_controls(settings, chosen, here, note, reader_language())
        if check.role_problem is champion_roles.CANNOT_BE_CHECKED:
            # A row holds five buttons. The first of five offers a language, as a menu does too.
            create = champion_roles.create_button()._replace(row=0)
            panel = replace(panel, buttons=[create, *panel.buttons[-4:]])
        await request.edit_or_reply_privately(panel)

    def _check_channel(self, request: Request, channel_id: int, wanted: Ability) -> None:
        require_manager(request)
        channel = self.bot.get_channel(channel_id)
        if (
            not isinstance(channel, discord.abc.GuildChannel | discord.Thread)
            or channel.guild.id != request.actor.place.server_id
        ):
            raise Refusal("I can't find that channel in this server. Choose another.")
        require_permissions(channel, wanted)
