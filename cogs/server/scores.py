"""`/server import` and `/server reset`."""

import discord
from discord import Interaction, app_commands

from bot.chat.accounts import settings as screens
from bot.chat.delivery.permissions import Ability
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.request import Request
from bot.chat.drawing.reply import Reply
from bot.chat.feature import handles
from bot.chat.scores.history_import import HistoryImporter
from bot.chat.scores.wordle_posts import ResultsChannel, ids_of
from bot.game.errors import Refusal
from bot.locales.translation import gettext
from bot.services import access
from bot.services.accounts import server_settings
from cogs.server.group import ServerCommands, require_manager, require_permissions, server


class ScoreCommands(ServerCommands):
    async def cog_load(self) -> None:
        self.importer = HistoryImporter(self.bot.sender)

    @server.command(name="import", description="Record the Wordle results in a channel's history")
    @app_commands.describe(channel="The results channel to read (usually this one)")
    async def import_history(
        self, interaction: Interaction, channel: ResultsChannel | None = None
    ) -> None:
        request, source = request_of(interaction), channel or interaction.channel
        chosen = await request.read(server_settings.settings)
        if not self.bot.intents.message_content:
            raise Refusal(
                "I can't read history until this bot's operator turns on Message Content. "
                "Apps → **Record result** on a message works without it."
            )
        if not isinstance(source, ResultsChannel) or ids_of(source).isdisjoint(
            chosen.result_channels
        ):
            raise Refusal("First choose that channel with `/server settings results_channel:`.")
        require_permissions(source, Ability.READ_HISTORY)
        await self.importer.run(request, source)

    @server.command(description="Take a player, or everyone, off this server's leaderboards")
    @app_commands.describe(player="Leave this out for everyone")
    async def reset(
        self, interaction: Interaction, player: discord.User | discord.Member | None = None
    ) -> None:
        request = request_of(interaction)
        access.managed_server_id(request.actor)
        await request.reply_privately(
            screens.confirm_reset(
                player.id if player else 0, player.display_name if player else None
            )
        )

    @handles(Action.RESET)
    async def reset_now(self, request: Request, player_id: int) -> None:
        require_manager(request)
        reset, whom = server_settings.reset, player_id or None
        if await request.write(reset, whom):
            await request.services.write_in_batches(reset, request.actor, whom)
        await request.edit_or_reply_privately(Reply(gettext("Done. New games count from now.")))
