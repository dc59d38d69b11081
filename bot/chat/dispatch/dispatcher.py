"""The dispatcher routes and times every request, and tells the player when one fails."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any

import discord
from discord import InteractionResponseType, InteractionType, app_commands

from bot.chat.accounts import language_offer
from bot.chat.delivery.failures import log_and_continue, log_failure
from bot.chat.delivery.feedback import Feedback
from bot.chat.delivery.gate import Priority, Purpose, current_purpose
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch import actions, served_servers
from bot.chat.dispatch.follow_ups import FollowUps, Recipient
from bot.chat.dispatch.handlers import ActionHandler, Handler
from bot.chat.dispatch.interaction_request import InteractionRequest
from bot.chat.dispatch.locales import Locales
from bot.chat.dispatch.request import MessageRequest, Request
from bot.chat.dispatch.served_servers import ServedServers
from bot.chat.dispatch.server_cache import ServerCache
from bot.chat.drawing.reply import Reply
from bot.game.errors import Refusal
from bot.game.messages import Message
from bot.locales.translation import (
    ENGLISH,
    current_locale,
    discord_locale,
    gettext,
    match_locale,
    translate,
)
from bot.metrics import Metrics
from bot.services.clock import ClockIsWrong
from bot.services.runner import DuplicateRequest, Services
from bot.storage.errors import CommitUnconfirmed, DatabaseUnavailable
from bot.tasks import BackgroundTasks

_OUTDATED = Message("I no longer know that button or command. `/help` lists what I can do.")
_NEED_NO_BOT = (
    *("privacy export", "privacy delete"),
    *(f"press {each}" for each in (actions.Action.DELETE_ME, actions.Action.DISMISS)),
)
"""Players of a server that has removed the bot may have no other way to reach their data."""


class Dispatcher:
    def __init__(
        self,
        services: Services,
        metrics: Metrics,
        sender: Sender,
        feedback: Feedback,
        servers: ServerCache,
        locales: Locales,
        served: ServedServers,
    ) -> None:
        self.handlers: dict[str, ActionHandler] = {}
        self._services = services
        self._metrics = metrics
        self._sender = sender
        self._feedback = feedback
        self._servers = servers
        self._locales = locales
        self._served = served
        self.in_flight = BackgroundTasks()
        self.follow_ups = FollowUps()
        self._closing = False

    async def begin_request(self, interaction: discord.Interaction, name: str) -> bool:
        """Create the request that `request_of` returns. Returns False if it was turned away."""
        current_locale.set(_locale_of(interaction))
        discord_locale.set(interaction.locale.value)
        request = interaction.extras["request"] = InteractionRequest(
            self._services, interaction, self._sender, self._servers, self._locales
        )
        interaction.extras["name"] = name
        current_purpose.set(_answering(interaction.guild_id, interaction.channel_id))
        self._track(name, request)
        if notice := self._why_not_served(interaction, name):
            with log_and_continue("Sending a notice"):
                await request.reply_privately(Reply(notice))
            return False
        return await self._accept(request)

    async def begin_completion(self, interaction: discord.Interaction) -> bool:
        """Return whether an option may be completed here. If not, offer no choices."""
        current_locale.set(_locale_of(interaction))
        current_purpose.set(_answering(interaction.guild_id, interaction.channel_id))
        if interaction.guild_id in self._served:
            return True
        with log_and_continue("Refusing to complete an option"):
            await interaction.response.autocomplete([])
        return False

    async def handle_component(self, interaction: discord.Interaction) -> None:
        """Pass a press, a menu's choice or a form to the handler that its custom id names."""
        data: Any = interaction.data
        name, arguments = actions.parse(data["custom_id"])
        if interaction.type is InteractionType.modal_submit:
            arguments += _form_values(data["components"])
        arguments += data.get("values", [])
        handler = self.handlers.get(name)
        if not await self.begin_request(interaction, f"press {name if handler else 'unknown'}"):
            return
        try:
            if handler is None:
                raise Refusal(_OUTDATED)
            await handler.method(request_of(interaction), **_convert(handler, arguments))
        except Exception as error:
            await self.handle_error(interaction, error)

    async def handle_message(self, message: discord.Message, handler: Handler) -> None:
        request = MessageRequest(self._services, message, self._sender, self._feedback)
        await self.handle(request, partial(handler, request, message))

    async def handle(self, request: MessageRequest, work: Callable[[], Awaitable[None]]) -> None:
        self._track("message")
        current_purpose.set(_answering(request.actor.place.server_id, request.channel_id))
        try:
            current_locale.set(await self._locale_for_message(request))
            if await self._accept(request):
                await work()
        except Exception as error:
            await self._report_error(request, "message", error)

    async def handle_error(self, interaction: discord.Interaction, error: Exception) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        await self._report_error(request_of(interaction), interaction.extras["name"], cause)

    async def drain(self, seconds: float) -> None:
        """Refuse new requests, and wait up to this long for the unfinished ones."""
        self._closing = True
        await self.in_flight.wait(seconds)

    def _why_not_served(self, interaction: discord.Interaction, name: str) -> str | None:
        if interaction.guild_id is not None and interaction.guild_id not in self._served:
            self._served.log_once(interaction.guild_id)
            return translate(served_servers.UNLISTED_NOTICE)
        if served_servers.lacks_the_bot(interaction) and name not in _NEED_NO_BOT:
            return served_servers.invitation(interaction)
        return None

    def _end_request(self, request: InteractionRequest) -> None:
        """The locale is stored last, as this may be the request that first stores its player."""
        request.cancel_deferral()
        interaction = request.interaction
        player_id, locale = request.actor.id, _locale_of(interaction)
        if interaction.response.type not in (None, InteractionResponseType.modal):
            self.follow_ups.remember(
                Recipient(
                    interaction.followup,
                    request.actor,
                    locale,
                    request.may_attach,
                    self._sender.mentions,
                )
            )
        if not (self._closing or self._locales.is_remembered(player_id, locale)):
            self.in_flight.start(self._locales.remember(player_id, locale))

    async def _locale_for_message(self, request: MessageRequest) -> str:
        """A message carries no locale, and in a server every reply to one is public."""
        actor = request.actor
        if actor.place.dm:
            return await self._locales.of_player(actor.id)
        return await self._locales.of_server(actor.place.server_id)

    def _track(self, name: str, request: InteractionRequest | None = None) -> None:
        """Time the request. discord.py runs each event in a task, so the request ends with it."""
        task = asyncio.current_task()
        assert task is not None
        began = time.perf_counter()

        def done(_: object) -> None:
            self._metrics.served(name, time.perf_counter() - began)
            if request is not None:
                self._end_request(request)

        self.in_flight.add(task)
        task.add_done_callback(done)

    async def _accept(self, request: Request) -> bool:
        if not self._closing:
            return True
        with log_and_continue("Refusing a request during shutdown"):
            await request.reply_privately(
                Reply(gettext("I'm restarting, so that wasn't saved. Try again in a moment."))
            )
        return False

    async def _report_error(self, request: Request, name: str, error: Exception) -> None:
        """Tell the player why their request failed. Every error ends up here."""
        if isinstance(error, DuplicateRequest):
            return
        if isinstance(error, Refusal):
            with log_and_continue("Sending a notice"):
                await language_offer.refuse(request, error)
            return
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            notice = translate(_OUTDATED)
        elif isinstance(error, app_commands.TransformerError):
            notice = gettext("I couldn't read one of those options. Pick it from the list.")
        else:
            reference = log_failure(name, error)
            notice = translate(_failure_notice(request, error))
            if not isinstance(error, DatabaseUnavailable):
                notice += " " + gettext(
                    "If it happens again, give this bot's operator the reference `{reference}`.",
                    reference=reference,
                )
        with log_and_continue("Sending a notice"):
            await request.reply_privately(Reply(notice))


def request_of(interaction: discord.Interaction) -> InteractionRequest:
    request: InteractionRequest = interaction.extras["request"]
    return request


def _locale_of(interaction: discord.Interaction) -> str:
    return match_locale(interaction.locale.value) or ENGLISH


def _convert(handler: ActionHandler, arguments: list[str]) -> dict[str, Any]:
    try:
        return handler.convert(arguments)
    except ValueError:
        raise Refusal(_OUTDATED) from None


def _answering(server_id: int | None, channel_id: int | None) -> Purpose:
    return Purpose("Answering a player", Priority.BOARD, server_id, channel_id)


def _failure_notice(request: Request, error: Exception) -> Message:
    if request.saved:
        return Message(
            "That was saved, but I couldn't show the result. `/board` shows an open game."
        )
    if isinstance(error, ClockIsWrong):
        return Message("My clock is wrong, so games are paused. Try again later.")
    if isinstance(error, CommitUnconfirmed):
        return Message(
            "I lost my database while saving that, so I can't tell whether it counted. "
            "Check `/board` in a moment, before you try again."
        )
    if isinstance(error, DatabaseUnavailable):
        return Message(
            "I can't reach my database, so that move was not saved. Try again in a moment."
        )
    return Message("Something went wrong on my side, and nothing was changed. Please try again.")


def _form_values(components: list[Any]) -> Iterator[str]:
    for each in components:
        if "value" in each:
            yield each["value"] or ""
        yield from _form_values(
            [each["component"]] if "component" in each else each.get("components", [])
        )
