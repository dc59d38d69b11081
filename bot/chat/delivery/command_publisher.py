"""Sending the slash commands to Discord, and learning their ids so that `/help` can link them."""

import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.delivery.failures import log_and_continue
from bot.chat.help.command_list import list_commands
from bot.chat.help.help import Commands
from bot.storage.coordination import Coordinator

log = logging.getLogger(__name__)


class CommandPublisher:
    def __init__(self, bot: commands.AutoShardedBot, coordinator: Coordinator) -> None:
        self.listed: Commands = {}
        self._bot = bot
        self._coordinator = coordinator
        self._has_tried = False
        self._ids: dict[str, int] = {}

    async def update(self) -> None:
        """A process sends the commands once, when it first leads. Until then it only reads them.

        Discord keeps the commands that were sent last, so the bot can go on if this fails.
        """
        found = []
        with log_and_continue("Syncing commands"):
            if self._coordinator.is_leader and not self._has_tried:
                self._has_tried = True
                found = await self._sync()
            elif not (self._has_tried or self._ids):
                found = await self._bot.tree.fetch_commands()
        self._ids |= {each.name: each.id for each in found}
        self.listed = list_commands(self._bot.tree, self._ids)

    async def _sync(self) -> list[app_commands.AppCommand]:
        app, tree = self._bot.application, self._bot.tree
        if not (app and app.guild_integration_config and app.user_integration_config is None):
            try:
                return await tree.sync()
            except discord.HTTPException as error:
                if error.status != 400:
                    raise

        log.info("User installs are off in the developer portal; commands are for servers and DMs")
        tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
        tree.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=False
        )
        return await tree.sync()
