"""The base class of every cog, and the choices and decorators that their commands share."""

import asyncio
import inspect
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import wraps
from typing import Annotated, Any, TypeVar, cast

from discord import Interaction, app_commands
from discord.ext import commands
from pydantic import AfterValidator

from bot.chat.accounts.languages import full_name
from bot.chat.client import WordCode
from bot.chat.delivery.failures import log_and_continue
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.handlers import ActionHandler, Handler
from bot.game.family import FAMILY
from bot.game.rules import ALL_LENGTHS, LIMITS, Rules
from bot.services.accounts import zones
from bot.services.lists import own_lists
from bot.wording.zones import zone_name
from wordlists.languages import language, language_codes

H = TypeVar("H", bound=Handler)
T = TypeVar("T")

Choices = list[app_commands.Choice[Any]]


def number_choices(numbers: Iterable[int]) -> Choices:
    return [app_commands.Choice(name=str(each), value=each) for each in numbers]


LENGTH_CHOICES = number_choices(ALL_LENGTHS)
LIMIT_CHOICES = number_choices(LIMITS)
ALL_RULES_CHOICES: Choices = [
    app_commands.Choice(name=f"{name} ({kind.title})", value=name) for name, kind in FAMILY.items()
]
RULES_CHOICES: Choices = [each for each in ALL_RULES_CHOICES if each.value != Rules.name]
LANGUAGE_CHOICES: Choices = [
    app_commands.Choice(
        name=app_commands.locale_str(full_name(each), language=each), value=each.code
    )
    for each in map(language, language_codes())
]
LANGUAGE_HELP = "The language of the words (usually this server's, or else yours)"
LIST_HELP = "Take the word from one of this server's own lists"
GUESTS_HELP = "Add a link by which people without Discord can play"
RULES_HELP = "Play one of the other games instead of Word Code"
PRIVATE_HELP = "Practise alone: only you see the game, and it is on no leaderboard"
HARD_HELP = "Every revealed letter must be used again"

# Every free-text option has one of these types, so that Discord's client limits its length. Both
# are far above what people type. Where the bot's own limit is lower, its refusal explains why.
ShortText = app_commands.Range[str, None, 500]
LongText = app_commands.Range[str, None, 2000]


def _check_language(code: str) -> str:
    if code not in language_codes():
        raise ValueError("There is no such language.")
    return code


LanguageCode = Annotated[str, AfterValidator(_check_language)]
"""The type for a language in a custom id, which may outlive that language's folder."""


def handles(action: Action) -> Callable[[H], H]:
    """Mark a cog's method as the handler of a button or form.

    The method gets the request, then the arguments in the custom id, and then a form's text. Each
    argument is converted to the type that the method declares for it.
    """

    def mark(method: H) -> H:
        method.__dict__["action"] = action
        return method

    return mark


def listens(*events: str) -> Callable[[H], H]:
    """Mark a cog's method as a listener of these events, or else of the one that it is named for.

    Unlike discord.py's own listeners, it is cancelled when the bot closes.
    """

    def mark(method: H) -> H:
        @wraps(method)
        async def listener(cog: Feature, *arguments: object) -> None:
            running, task = cog.bot.running_listeners, asyncio.current_task()
            if task is not None and not running.is_closed:
                running.add(task)
                await method(cog, *arguments)

        for event in events or [method.__name__]:
            commands.Cog.listener(event)(listener)
        return cast(H, listener)

    return mark


def choices_of(values: Iterable[StrEnum]) -> Choices:
    return [app_commands.Choice(name=each.value, value=each.value) for each in values]


async def complete_zone(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=zone_name(zone), value=zone) for zone in zones.complete(text)]


async def complete_list(
    interaction: Interaction[WordCode], text: str
) -> list[app_commands.Choice[str]]:
    return await _list_choices(interaction, text, with_removed=False)


async def complete_list_or_removed(
    interaction: Interaction[WordCode], text: str
) -> list[app_commands.Choice[str]]:
    return await _list_choices(interaction, text, with_removed=True)


async def _list_choices(
    interaction: Interaction[WordCode], text: str, *, with_removed: bool
) -> list[app_commands.Choice[str]]:
    read = interaction.client.services.read
    names: Iterable[str] = ()
    with log_and_continue("Completing the name of a list"):
        server_id = interaction.guild_id or 0
        names = await read(own_lists.complete, server_id, text, with_removed=with_removed)
    return [app_commands.Choice(name=name, value=name) for name in names]


def needs_the_bot(command: T) -> T:
    """Offer a command only in servers that have added the bot, and in DMs with it."""
    installed = app_commands.allowed_installs(guilds=True, users=False)
    return installed(
        app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)(command)
    )


def needs_a_server(command: T) -> T:
    installed = app_commands.allowed_installs(guilds=True, users=False)
    return installed(
        app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)(command)
    )


class Feature(commands.Cog):
    """A cog that registers its `@handles` methods with the dispatcher."""

    def __init__(self, bot: WordCode) -> None:
        self.bot = bot
        for name, member in inspect.getmembers(type(self)):
            if isinstance(action := getattr(member, "action", None), Action):
                bot.dispatcher.handlers[action] = ActionHandler(getattr(self, name))
