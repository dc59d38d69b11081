"""`/server channel`."""

import discord
from discord import Interaction, TextChannel, app_commands

from bot.chat.channels import game_channel as channel_screens
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.feature import (
    ALL_RULES_CHOICES,
    HARD_HELP,
    LANGUAGE_CHOICES,
    LENGTH_CHOICES,
    LIMIT_CHOICES,
    ShortText,
    complete_list,
)
from bot.game.rules import Rules
from bot.services.channels import setup as channel_setup
from bot.services.play.game_options import GameOptions
from cogs.server.group import GAMES_NEED, ServerCommands, require_permissions, server


class ChannelCommand(ServerCommands):
    @server.command(description="Make a game channel, where people guess by typing a word")
    @app_commands.describe(
        game="True makes it a game channel or changes its rules. False turns that off.",
        channel="The channel or thread (usually this one)",
        length="Letters in each word",
        guesses="Guesses allowed in each round",
        hard=HARD_HELP,
        rules="Which game is played there",
        language="The language of the words there (usually this server's)",
        list_name="Take the words from one of this server's lists. Choose a language to stop.",
    )
    @app_commands.rename(list_name="list")
    @app_commands.autocomplete(list_name=complete_list)
    @app_commands.choices(
        length=LENGTH_CHOICES,
        guesses=LIMIT_CHOICES,
        rules=ALL_RULES_CHOICES,
        language=LANGUAGE_CHOICES,
    )
    async def channel(
        self,
        interaction: Interaction,
        *,
        game: bool,
        channel: TextChannel | discord.Thread | discord.VoiceChannel | None = None,
        length: int | None = None,
        guesses: int | None = None,
        hard: bool | None = None,
        rules: str | None = None,
        language: str | None = None,
        list_name: ShortText | None = None,
    ) -> None:
        request = request_of(interaction)
        channel_id = channel.id if channel else request.channel_id
        if game:
            require_permissions(channel or interaction.channel, GAMES_NEED)
            options = GameOptions(Rules.name, length, guesses, hard, language, list_name)
            done = await request.write(channel_setup.enable, channel_id, rules, options)
        else:
            done = await request.write(channel_setup.disable, channel_id)
        reads_chat = self.bot.intents.message_content
        await request.reply_privately(channel_screens.set_up(done, reads_chat=reads_chat))
