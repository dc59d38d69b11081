"""Sending the slash commands to Discord, and learning their ids so that messages can link them."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from discord.http import Route

from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.sender import Sender
from bot.chat.help.command_list import known_commands, list_commands
from bot.chat.help.help import Commands
from bot.storage.coordination import Coordinator

SYNCING_COMMANDS = Purpose("Syncing commands", Priority.CARD)
LONGEST_WAIT = 10
"""After these seconds the bot starts, with the commands that Discord already has."""
ENTRY_POINT, ENTRY_POINT_LEFT_OUT = 4, 50240
_COMMANDS = "/applications/{application_id}/commands"

log = logging.getLogger(__name__)


async def entry_points(client: discord.Client) -> list[dict[str, Any]]:
    """Fetch the command that launches the Activity, if there is one, just as Discord holds it."""
    route = Route("GET", _COMMANDS, application_id=client.application_id)
    existing = await client.http.request(route, params={"with_localizations": "true"})
    return [each for each in existing if each.get("type") == ENTRY_POINT]


class CommandPublisher:
    def __init__(
        self, bot: commands.AutoShardedBot, coordinator: Coordinator, sender: Sender, outbox: Outbox
    ) -> None:
        self.listed: Commands = {}
        self._bot = bot
        self._coordinator = coordinator
        self._sender = sender
        self._outbox = outbox
        self._has_synced = False
        self._ids: dict[str, int] = {}

    async def update(self) -> None:
        """A process sends the commands once, when it first leads. Until then it only reads them."""
        self.listed = list_commands(self._bot.tree, self._ids)
        is_leader = self._coordinator.is_leader
        if not self._has_synced and (is_leader or not self._ids):
            self._outbox.sweep(SYNCING_COMMANDS, None, self._send_or_read, version=is_leader)
            await self._outbox.wait_for(SYNCING_COMMANDS.name, None, LONGEST_WAIT)

    async def _send_or_read(self) -> None:
        if self._coordinator.is_leader:
            self._ids = await self._sender.call(self._sync)
            self._has_synced = True
        else:
            found = await self._sender.call(self._bot.tree.fetch_commands)
            self._ids = {each.name: each.id for each in found if each.type.value != ENTRY_POINT}
        self.listed = list_commands(self._bot.tree, self._ids)
        self._sender.mentions.commands = known_commands(self._bot.tree, self._ids)

    async def _sync(self) -> dict[str, int]:
        app, tree = self._bot.application, self._bot.tree
        if not (app and app.guild_integration_config and app.user_integration_config is None):
            try:
                return await self._overwrite()
            except discord.HTTPException as error:
                if error.status != 400 or error.code == ENTRY_POINT_LEFT_OUT:
                    raise

        log.info("User installs are off in the developer portal; commands are for servers and DMs")
        tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
        tree.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=False
        )
        return await self._overwrite()

    async def _overwrite(self) -> dict[str, int]:
        try:
            return {each.name: each.id for each in await self._bot.tree.sync()}
        except discord.HTTPException as error:
            if error.code != ENTRY_POINT_LEFT_OUT:
                raise
        return await self._overwrite_keeping_entry_point()

    async def _overwrite_keeping_entry_point(self) -> dict[str, int]:
        """Enabling Activities adds a command that must be kept, and discord.py cannot send it."""
        tree, request = self._bot.tree, self._bot.http.request
        payload = await entry_points(self._bot)
        assert tree.translator is not None
        for command in tree.get_commands():
            payload.append(await command.get_translated_payload(tree, tree.translator))
        synced = await request(
            Route("PUT", _COMMANDS, application_id=self._bot.application_id), json=payload
        )
        return {each["name"]: int(each["id"]) for each in synced if each["type"] != ENTRY_POINT}
