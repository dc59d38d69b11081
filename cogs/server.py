"""Commands for those who manage a server."""

import discord
from discord import Interaction, TextChannel, app_commands
from discord.app_commands import Range

from bot.client import WordCode
from bot.feature import LENGTH_CHOICES, LIMIT_CHOICES, Feature, ShortText, complete_zone, handles
from bot.game.errors import Refusal
from bot.services.accounts import server_settings
from bot.ui.dispatch.actions import Action
from bot.ui.dispatch.dispatcher import request_of
from bot.ui.dispatch.request import Request
from bot.ui.history_import import HistoryImporter
from bot.ui.reply import Reply
from bot.ui.screens import settings as screens


class Server(Feature):
    server = app_commands.Group(
        name="server",
        description="Set up Word Code for this server",
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    async def cog_load(self) -> None:
        self.importer = HistoryImporter()

    @server.command(description="See or change this server's settings")
    @app_commands.describe(
        timezone="The time zone for this server's weeks, months and recap",
        length="The default word length for /play",
        guesses="The default guess limit for /play",
        in_a_row="How many guesses in a row one player may make in a shared game (0 for any)",
        recap_channel="Post yesterday's results here at 09:00",
        stop_recap="Turn the recap off",
        results_channel="Record Wordle results as they are posted here",
        stop_results="Stop recording Wordle results here",
    )
    @app_commands.choices(length=LENGTH_CHOICES, guesses=LIMIT_CHOICES)
    @app_commands.autocomplete(timezone=complete_zone)
    async def settings(
        self,
        interaction: Interaction,
        timezone: ShortText | None = None,
        length: int | None = None,
        guesses: int | None = None,
        in_a_row: Range[int, 0, 20] | None = None,
        recap_channel: TextChannel | None = None,
        stop_recap: bool = False,
        results_channel: TextChannel | None = None,
        stop_results: TextChannel | None = None,
    ) -> None:
        request = request_of(interaction)
        _require_permissions(recap_channel, "view_channel", "send_messages", "embed_links")
        _require_permissions(results_channel, "view_channel")
        recap, read, unread = (
            each.id if each else None for each in (recap_channel, results_channel, stop_results)
        )
        changes = server_settings.Changes(
            timezone, length, guesses, in_a_row, recap, stop_recap, read, unread
        )
        chosen = await request.write(server_settings.configure, changes)
        await request.reply_privately(screens.of_server(chosen, self.bot.intents.message_content))

    @server.command(name="import", description="Record the Wordle results in a channel's history")
    @app_commands.describe(channel="The results channel to read (usually this one)")
    async def import_history(
        self, interaction: Interaction, channel: TextChannel | None = None
    ) -> None:
        request, source = request_of(interaction), channel or interaction.channel
        chosen = await request.read(server_settings.settings)
        if not self.bot.intents.message_content:
            raise Refusal(
                "I can't read history until this bot's operator turns on `WORDCODE_READ_MESSAGES`. "
                "Apps → **Record result** on a message works without it."
            )
        if not isinstance(source, TextChannel) or source.id not in chosen.result_channels:
            raise Refusal("First choose that channel with `/server settings results_channel:`.")
        _require_permissions(source, "view_channel", "read_message_history")
        await self.importer.run(request, source)

    @server.command(description="Take a player, or everyone, off this server's leaderboards")
    @app_commands.describe(player="Leave this out for everyone")
    async def reset(
        self, interaction: Interaction, player: discord.User | discord.Member | None = None
    ) -> None:
        request = request_of(interaction)
        server_settings.managed_server_id(request.actor)
        await request.reply_privately(
            screens.confirm_reset(
                player.id if player else 0, player.display_name if player else None
            )
        )

    @handles(Action.RESET)
    async def reset_now(self, request: Request, player_id: int) -> None:
        reset, whom = server_settings.reset, player_id or None
        if await request.write(reset, whom):
            await request.services.write_in_batches(reset, request.actor, whom)
        await request.edit_or_reply_privately(Reply("Done. New games count from now."))


def _require_permissions(channel: TextChannel | None, *permissions: str) -> None:
    if channel is None:
        return
    held = channel.permissions_for(channel.guild.me)
    if lacking := [
        name.replace("_", " ").title() for name in permissions if not getattr(held, name)
    ]:
        raise Refusal(f"In {channel.mention} I lack: {', '.join(lacking)}. Nothing was changed.")


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Server(bot))
