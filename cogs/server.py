"""Commands for those who manage a server."""

from datetime import timedelta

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
from bot.ui.permissions import Ability, missing_permissions
from bot.ui.reply import Reply
from bot.ui.screens import settings as screens
from bot.ui.wordle_posts import ResultsChannel, ids_of

RECAP_NEEDS = Ability.POST | Ability.EMBED
RESULTS_NEED = Ability.REACT
CONFIRM_WITHIN = timedelta(minutes=15)

# discord.py cannot look up an archived thread, so this takes the thread as Discord sent it.
FormerResultsChannel = (
    TextChannel | discord.ForumChannel | discord.VoiceChannel | app_commands.AppCommandThread
)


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
        results_channel: ResultsChannel | None = None,
        stop_results: FormerResultsChannel | None = None,
    ) -> None:
        request = request_of(interaction)
        _require_permissions(recap_channel, RECAP_NEEDS)
        _require_permissions(results_channel, RESULTS_NEED)
        recap, read, unread = (
            each.id if each else None for each in (recap_channel, results_channel, stop_results)
        )
        changes = server_settings.Changes(
            timezone, length, guesses, in_a_row, recap, stop_recap, read, unread
        )
        chosen = await request.write(server_settings.configure, changes)
        missing = self._missing_by_channel(chosen)
        await request.reply_privately(
            screens.of_server(chosen, self.bot.intents.message_content, missing)
        )

    @server.command(name="import", description="Record the Wordle results in a channel's history")
    @app_commands.describe(channel="The results channel to read (usually this one)")
    async def import_history(
        self, interaction: Interaction, channel: ResultsChannel | None = None
    ) -> None:
        request, source = request_of(interaction), channel or interaction.channel
        chosen = await request.read(server_settings.settings)
        if not self.bot.intents.message_content:
            raise Refusal(
                "I can't read history until this bot's operator turns on `WORDCODE_READ_MESSAGES`. "
                "Apps → **Record result** on a message works without it."
            )
        if not isinstance(source, ResultsChannel) or ids_of(source).isdisjoint(
            chosen.result_channels
        ):
            raise Refusal("First choose that channel with `/server settings results_channel:`.")
        _require_permissions(source, Ability.READ_HISTORY)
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
        # Discord decides who may run a command, but not who may press a button.
        if not (request.actor.manager or _just_asked(request)):
            raise Refusal(
                "That button needs the Manage Server permission. Run `/server reset` again."
            )
        reset, whom = server_settings.reset, player_id or None
        if await request.write(reset, whom):
            await request.services.write_in_batches(reset, request.actor, whom)
        await request.edit_or_reply_privately(Reply("Done. New games count from now."))

    def _missing_by_channel(self, chosen: server_settings.ServerSettings) -> dict[int, list[str]]:
        """Find the permissions that were taken away after the channels were chosen."""
        needs = dict.fromkeys(chosen.result_channels, RESULTS_NEED)
        if recap_id := chosen.server.recap_channel_id:
            needs[recap_id] = needs.get(recap_id, RECAP_NEEDS) | RECAP_NEEDS
        return {
            channel_id: missing
            for channel_id, wanted in needs.items()
            if (missing := missing_permissions(self.bot.get_channel(channel_id), wanted))
        }


def _just_asked(request: Request) -> bool:
    """Whether the pressed button is on the private answer to this player's recent command."""
    question = request.pressed_message
    if question is None or not question.flags.ephemeral:
        return False
    pressed_at = discord.utils.snowflake_time(request.actor.event_id)
    return pressed_at - question.created_at <= CONFIRM_WITHIN


def _require_permissions(channel: ResultsChannel | None, wanted: Ability) -> None:
    if channel is not None and (lacking := missing_permissions(channel, wanted)):
        raise Refusal(f"In {channel.mention} I lack: {', '.join(lacking)}. Nothing was changed.")


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Server(bot))
