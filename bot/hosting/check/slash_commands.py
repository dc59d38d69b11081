"""Comparing the slash commands that Discord holds with those of this release."""

import asyncio
import inspect
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.client import COGS
from bot.hosting.application import PATIENCE

_NESTED = (
    discord.AppCommandOptionType.subcommand.value,
    discord.AppCommandOptionType.subcommand_group.value,
)

Outline = dict[str, list[tuple[Any, ...]]]
"""For each full name, such as "server check", what a player may give to each option."""


async def wanted_and_registered(client: discord.Client) -> tuple[Outline, Outline]:
    tree = app_commands.CommandTree(client)
    async with asyncio.timeout(PATIENCE):
        registered = await tree.fetch_commands()
    slash = (each for each in registered if each.type is discord.AppCommandType.chat_input)
    return (
        _outline(each.to_dict(tree) for each in _own_commands()),
        _outline(each.to_dict() for each in slash),
    )


def _own_commands() -> Iterator[app_commands.Command[Any, ..., Any] | app_commands.Group]:
    """Read the cogs' classes, because loading a cog needs a database and starts its work."""
    return (
        command
        for module in map(import_module, COGS)
        for _, cog in inspect.getmembers(module, inspect.isclass)
        if issubclass(cog, commands.Cog)
        for _, command in inspect.getmembers(cog)
        if isinstance(command, app_commands.Command | app_commands.Group) and command.parent is None
    )


def _outline(payloads: Iterable[Mapping[str, Any]], prefix: str = "") -> Outline:
    found: Outline = {}
    for payload in payloads:
        name, options = prefix + payload["name"], payload.get("options", [])
        if any(each["type"] in _NESTED for each in options):
            found |= _outline(options, f"{name} ")
        else:
            found[name] = [_accepted_by(each) for each in options]
    return found


def _accepted_by(option: Mapping[str, Any]) -> tuple[Any, ...]:
    choices = [each["value"] for each in option.get("choices", [])]
    return option["name"], option["type"], bool(option.get("required")), choices
