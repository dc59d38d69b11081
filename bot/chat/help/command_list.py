"""The bot's slash commands as `/help` lists them, with mentions that can be clicked."""

from collections.abc import Mapping
from typing import Any

from discord import app_commands

from bot.chat.help.help import CommandLine, Commands


def list_commands(tree: app_commands.CommandTree[Any], ids: Mapping[str, int]) -> Commands:
    """`ids` has Discord's id for each top-level command. It is empty if the sync failed."""
    found = {}
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            name = command.qualified_name
            command_id = ids.get(name.split()[0])
            mention = f"</{name}:{command_id}>" if command_id else f"`/{name}`"
            found[name] = CommandLine(mention, command.description)
    return found
