"""The bot's slash commands as `/help` lists them, and their mentions."""

from collections.abc import Iterator, Mapping
from typing import Any

from discord import app_commands

from bot.chat.drawing.mentions import KnownCommand
from bot.chat.help.help import CommandLine, Commands


def list_commands(tree: app_commands.CommandTree[Any], ids: Mapping[str, int]) -> Commands:
    """`ids` has Discord's id for each top-level command. It is empty if the sync failed."""
    known = known_commands(tree, ids)
    return {
        name: CommandLine(known[name].mention if name in known else f"`/{name}`", each.description)
        for name, each in _by_name(tree)
    }


def known_commands(
    tree: app_commands.CommandTree[Any], ids: Mapping[str, int]
) -> dict[str, KnownCommand]:
    return {
        name: KnownCommand(
            f"</{name}:{command_id}>", frozenset(each.display_name for each in command.parameters)
        )
        for name, command in _by_name(tree)
        if (command_id := ids.get(name.split()[0]))
    }


def _by_name(
    tree: app_commands.CommandTree[Any],
) -> Iterator[tuple[str, app_commands.Command[Any, ..., Any]]]:
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            yield command.qualified_name, command
