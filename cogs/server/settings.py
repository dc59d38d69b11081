"""`/server settings`."""

import discord
from discord import Interaction, TextChannel, app_commands
from discord.app_commands import Range

from bot.chat.dispatch.dispatcher import request_of
from bot.chat.feature import (
    LANGUAGE_CHOICES,
    LENGTH_CHOICES,
    LIMIT_CHOICES,
    ShortText,
    choices_of,
    complete_zone,
)
from bot.chat.scores import champion_roles
from bot.chat.scores.wordle_posts import ResultsChannel
from bot.model.servers import PodiumPoints
from bot.services.accounts import server_settings
from bot.services.scores import seasons
from cogs.server.group import RECAP_NEEDS, RESULTS_NEED, require_permissions, server
from cogs.server.panel import Panel

# discord.py cannot look up an archived thread, so this takes the thread as Discord sent it.
FormerResultsChannel = (
    TextChannel | discord.ForumChannel | discord.VoiceChannel | app_commands.AppCommandThread
)


_LANGUAGES = [
    *LANGUAGE_CHOICES,
    app_commands.Choice(name="Each player's own", value=server_settings.ANY_LANGUAGE),
]


class SettingsCommand(Panel):
    @server.command(description="See or change this server's settings")
    @app_commands.describe(
        timezone="The time zone for this server's weeks, months and recap",
        length="The default word length for /play",
        guesses="The default guess limit for /play",
        in_a_row="How many guesses in a row one player may make in a shared game (0 for any)",
        recap_channel="Post today's card, yesterday's recap and each season's winners here",
        stop_recap="Stop today's card, the recap and the podiums",
        podium="Which points decide the week and the month (usually the daily's)",
        results_channel="Record Wordle results as they are posted here",
        stop_results="Stop recording Wordle results here",
        quiet_elsewhere="Keep shared games and public replies to the game channels",
        family_friendly="Refuse rude words, and pick no secret about drink, drugs or violence",
        clues="Whether a challenge may have a clue",
        language="The language of this server's games, and of the daily that counts here",
        recap_hour="The hour of the recap, in this server's time zone (usually 9)",
        champion_role="A role for each week's winners",
        stop_champion_role="Take the champion role back, and stop giving it",
    )
    @app_commands.choices(
        length=LENGTH_CHOICES,
        guesses=LIMIT_CHOICES,
        language=_LANGUAGES,
        podium=choices_of(PodiumPoints),
    )
    @app_commands.autocomplete(timezone=complete_zone)
    async def settings(
        self,
        interaction: Interaction,
        *,
        timezone: ShortText | None = None,
        length: int | None = None,
        guesses: int | None = None,
        in_a_row: Range[int, 0, 20] | None = None,
        recap_channel: TextChannel | None = None,
        stop_recap: bool = False,
        results_channel: ResultsChannel | None = None,
        stop_results: FormerResultsChannel | None = None,
        quiet_elsewhere: bool | None = None,
        family_friendly: bool | None = None,
        clues: bool | None = None,
        recap_hour: Range[int, 0, 23] | None = None,
        champion_role: discord.Role | None = None,
        stop_champion_role: bool = False,
        language: str | None = None,
        podium: str | None = None,
    ) -> None:
        request = request_of(interaction)
        require_permissions(recap_channel, RECAP_NEEDS)
        require_permissions(results_channel, RESULTS_NEED)

        if champion_role is not None and isinstance(interaction.user, discord.Member):
            champion_roles.check_role(champion_role, interaction.user)
            created_id = await request.services.read(
                seasons.created_role_id, champion_role.guild.id
            )
            if champion_roles.cannot_be_checked(champion_role, created_id):
                await request.reply_privately(champion_roles.offer_to_create())
                return
        values = {
            "zone": timezone,
            "length": length,
            "guess_limit": guesses,
            "in_a_row": in_a_row,
            "recap_channel_id": recap_channel.id if recap_channel else None,
            "quiet_elsewhere": quiet_elsewhere,
            "family_friendly": family_friendly,
            "clues": clues,
            "language": language,
            "recap_hour": recap_hour,
            "podium": podium,
            "champion_role_id": champion_role.id if champion_role else None,
        }
        changes = server_settings.Changes(
            values,
            stop_recap=stop_recap,
            stop_champion_role=stop_champion_role,
            read_channel_id=results_channel.id if results_channel else None,
            unread_channel_id=stop_results.id if stop_results else None,
        )
        await self.change_settings(request, changes)
