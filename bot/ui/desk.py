"""Where requests arrive: each is routed, timed and, whatever goes wrong, answered."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

import discord
from discord import InteractionType, app_commands

from bot.game.errors import Refusal
from bot.metrics import Metrics
from bot.services.runner import Repeated, Services
from bot.storage.database import Unavailable
from bot.ui import actions
from bot.ui.call import Call, InteractionCall, MessageCall
from bot.ui.outages import DISCORD_FAILURES, log_failure, survived
from bot.ui.reply import Reply

Handler = Callable[..., Awaitable[None]]

_OUTDATED = "I no longer know that one. `/help` lists what I can do."


class Desk:
    def __init__(self, services: Services, metrics: Metrics) -> None:
        self.handlers: dict[str, Handler] = {}
        self._services = services
        self._metrics = metrics
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._closing = False

    async def admit(self, interaction: discord.Interaction, name: str) -> bool:
        """Open the call that `call_of` returns. False if it was turned away."""
        call = interaction.extras["call"] = InteractionCall(self._services, interaction)
        interaction.extras["name"] = name
        self._track(name).add_done_callback(lambda _: call.close())
        return await self._is_open(call)

    async def route(self, interaction: discord.Interaction) -> None:
        """Send a button's press, or a form's text, to the handler that its custom id names."""
        data: Any = interaction.data
        name, arguments = actions.parse(data["custom_id"])
        if interaction.type is InteractionType.modal_submit:
            arguments += _texts(data["components"])
        handler = self.handlers.get(name)
        if not await self.admit(interaction, f"press {name if handler else 'unknown'}"):
            return
        try:
            if handler is None:
                raise Refusal(_OUTDATED)
            await handler(call_of(interaction), *arguments)
        except Exception as error:
            await self.failed(interaction, error)

    async def attend(self, message: discord.Message, handler: Handler) -> None:
        call = MessageCall(self._services, message)
        self._track("message")
        try:
            if await self._is_open(call):
                await handler(call, message)
        except Exception as error:
            await self._explain(call, "message", error)

    async def failed(self, interaction: discord.Interaction, error: Exception) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        await self._explain(call_of(interaction), interaction.extras["name"], cause)

    async def drain(self, seconds: float) -> None:
        """Turn new requests away, and give those in flight this long to finish."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=seconds)

    def _track(self, name: str) -> asyncio.Task[Any]:
        """discord.py gives each event a task, and a request lasts as long as that does."""
        task = asyncio.current_task()
        assert task is not None
        began = time.perf_counter()

        def done(_: object) -> None:
            self._in_flight.discard(task)
            self._metrics.served(name, time.perf_counter() - began)

        self._in_flight.add(task)
        task.add_done_callback(done)
        return task

    async def _is_open(self, call: Call) -> bool:
        if not self._closing:
            return True
        with survived("Turning a request away"):
            await call.tell(Reply("I'm restarting, so that wasn't saved. Try again in a moment."))
        return False

    async def _explain(self, call: Call, name: str, error: Exception) -> None:
        """The one error responder."""
        if isinstance(error, Repeated):
            return
        if isinstance(error, Refusal):
            notice = str(error)
        elif isinstance(
            error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        ):
            notice = _OUTDATED
        elif isinstance(error, app_commands.TransformerError):
            notice = "I couldn't read one of those options. Pick it from the list."
        else:
            log_failure(name, error)
            self._metrics.failed(_kind(error))
            notice = _apology(call, error)
        with survived("Sending a notice"):
            await call.tell(Reply(notice))


def call_of(interaction: discord.Interaction) -> InteractionCall:
    call: InteractionCall = interaction.extras["call"]
    return call


def _kind(error: Exception) -> str:
    if isinstance(error, Unavailable):
        return "database"
    return "discord" if isinstance(error, DISCORD_FAILURES) else "bug"


def _apology(call: Call, error: Exception) -> str:
    if call.saved:
        return "That was saved, but I couldn't show the result. `/board` shows an open game."
    if isinstance(error, Unavailable):
        return "I can't reach my database, so that move was not saved. Try again in a moment."
    return "Something went wrong on my side, and nothing was changed. Please try again."


def _texts(components: list[Any]) -> Iterator[str]:
    for each in components:
        if "value" in each:
            yield each["value"] or ""
        yield from _texts(
            [each["component"]] if "component" in each else each.get("components", [])
        )
