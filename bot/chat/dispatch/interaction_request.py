"""A request that arrived as a slash command, a button press or a form."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.chat.delivery.failures import DISCORD_FAILURES, Undeliverable, log_failure
from bot.chat.delivery.permissions import POST_EMBEDS, missing_permissions
from bot.chat.delivery.retries import with_retries
from bot.chat.delivery.sender import Sender
from bot.chat.dispatch.advice import explain
from bot.chat.dispatch.locales import Locales, is_community
from bot.chat.dispatch.request import Request, person_of
from bot.chat.dispatch.server_cache import ServerCache
from bot.chat.drawing.reply import Form, Reply
from bot.chat.drawing.text import lines
from bot.game.messages import Message
from bot.locales.translation import ENGLISH, current_locale, gettext, match_locale, translate
from bot.services.clock import Clock
from bot.services.context import Actor, Place
from bot.services.runner import Services

T = TypeVar("T")

DEFER_AFTER = 2.0
"""Seconds until a slow request is deferred. Discord drops an interaction after three."""
ALREADY_ANSWERED = 40060
ANSWER_ATTEMPTS = 2
HIDDEN_NOTICE = Message(
    "Only you can see that message, because you don't have the Use External Apps permission "
    "here. A moderator can allow it, or add me to this server."
)


class InteractionRequest(Request):
    """If no reply is ready in time, this defers the interaction privately."""

    def __init__(
        self,
        services: Services,
        interaction: discord.Interaction,
        sender: Sender,
        servers: ServerCache,
        locales: Locales,
    ) -> None:
        place = _place_of(interaction)
        person = person_of(interaction.user, in_server=place.server_id is not None)
        may = interaction.permissions
        actor = Actor(person, place, interaction.id, may.manage_messages, may.manage_guild)
        super().__init__(services, actor)
        self.pressed_message = interaction.message
        in_server_without_bot = interaction.guild_id is not None and place.server_id is None
        self.replies_are_hidden = in_server_without_bot and not may.use_external_apps
        self.in_group_dm = interaction.guild_id is None and not place.dm
        self.may_attach = interaction.guild_id is None or interaction.app_permissions.attach_files
        self.can_reply_privately = True
        self.interaction = interaction
        self._sender = sender
        self._servers = servers
        self._locales = locales
        self._response_lock = asyncio.Lock()
        self._acknowledged = False
        self._deferred = False
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferral)

    def cancel_deferral(self) -> None:
        self._timer.cancel()

    async def open_form(self, form: Form) -> None:
        """Open a form. It must be the first reply, so nothing slow may come before this."""
        self.cancel_deferral()
        await _answer(lambda: self.interaction.response.send_modal(form.to_modal()))
        self.answered = self._acknowledged = True

    async def launch_activity(self) -> bool:
        """Returns False if Discord refuses, or if this can no longer be the first response."""
        async with self._response_lock:
            if self._acknowledged:
                return False
            try:
                await _answer(self.interaction.response.launch_activity)
            except discord.HTTPException as error:
                if error.status not in (400, 403):
                    raise
                log_failure("Launching the Activity", error)
                return False
            self.answered = self._acknowledged = True
            return True

    async def channel_locale(self) -> str:
        place, guild_locale = self.actor.place, self.interaction.guild_locale
        if (
            guild_locale is None
            or self.replies_are_hidden
            or await self._servers.quiet_notice(place)
        ):
            return current_locale.get()
        if place.server_id is None:
            if not is_community(self.interaction.guild):
                return current_locale.get()
            return match_locale(guild_locale.value) or ENGLISH
        return await self._locales.of_server(place.server_id)

    async def reply_publicly(self, reply: Reply) -> int | None:
        if notice := await self._servers.quiet_notice(self.actor.place):
            await self.reply_privately(
                replace(reply, text=lines(reply.text, f"-# {explain(notice)}"))
            )
            return None
        if self.replies_are_hidden:
            message_id = await self._send(reply, private=True)
            await self.reply_privately(Reply(lines(translate(HIDDEN_NOTICE), reply.if_hidden)))
            return message_id
        try:
            return await self._send(reply, private=False)
        except discord.HTTPException as error:
            if error.status not in (401, 404) or not self.actor.place.reachable:
                raise
        # The interaction has expired, but the channel should still see what happened.
        message_id = await self._sender.post(self.channel_id, reply)
        self.answered = True
        return message_id

    async def reply_privately(self, reply: Reply) -> None:
        # An ephemeral message vanishes when Discord reloads. A DM is private anyway, so there a
        # message with buttons is sent as an ordinary one.
        await self._send(reply, private=not self.actor.place.dm or not reply.buttons)

    async def edit_pressed_message(self, reply: Reply) -> bool:
        async with self._response_lock:
            if self.pressed_message is None or self._acknowledged:
                return False
            await _answer(
                lambda: self.interaction.response.edit_message(**self._linked(reply).to_edit())
            )
            self.answered = self._acknowledged = True
            return True

    async def edit_again(self, reply: Reply) -> None:
        await self.interaction.edit_original_response(**self._linked(reply).to_edit())

    async def send_to_channel(self, reply: Reply) -> int | None:
        may_send = self.actor.place.reachable and not await self._servers.quiet_notice(
            self.actor.place
        )
        if not (may_send and await self.acknowledge_silently()):
            return await self.reply_publicly(reply)
        try:
            return await self._sender.post(self.channel_id, reply)
        except Undeliverable:
            return await self.reply_publicly(reply)

    async def acknowledge_silently(self) -> bool:
        """Only a press can be answered with no message, and only before it was deferred."""
        async with self._response_lock:
            if self.pressed_message is None or self._deferred:
                return False
            if not self._acknowledged:
                await _answer(self.interaction.response.defer)
            self.answered = self._acknowledged = True
            return True

    def _linked(self, reply: Reply) -> Reply:
        return self._sender.mentions.added_to(reply)

    async def _send(self, reply: Reply, *, private: bool) -> int | None:
        async with self._response_lock:
            if self._acknowledged:
                message_id: int | None = await self._follow_up(reply, private=private)
            else:
                message_id = await self._respond(reply, private=private)
            self.answered = self._acknowledged = True
            return message_id

    async def _respond(self, reply: Reply, *, private: bool) -> int | None:
        send = self.interaction.response.send_message
        if sent := await _answer(lambda: send(**self._linked(reply).to_send(), ephemeral=private)):
            return sent.message_id
        if private:
            return None
        return (await self._sender.call(self.interaction.original_response)).id

    async def _follow_up(self, reply: Reply, *, private: bool) -> int:
        async def send() -> int:
            fields = self._linked(reply).to_send()
            sent = await self.interaction.followup.send(**fields, ephemeral=private, wait=True)
            self._deferred = False
            return int(sent.id)

        if private:
            return await send()
        if self._deferred:
            # The first follow-up replaces a private deferral and is private too. So fill the
            # deferral first.
            await self.interaction.edit_original_response(content=gettext("Done: see below."))
            self._deferred = False
        return await self._sender.public_replies.follow_up(self.interaction.id, reply, send)

    def _start_deferral(self) -> None:
        if not self._acknowledged:
            self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        async with self._response_lock:
            if self._acknowledged:
                return
            try:
                await self.interaction.response.defer(ephemeral=True, thinking=True)
            except DISCORD_FAILURES as error:
                if getattr(error, "code", None) != ALREADY_ANSWERED:
                    log_failure("Deferring an answer", error)
                    return
            self._deferred = self._acknowledged = True


async def _answer(respond: Callable[[], Awaitable[T]]) -> T | None:
    """Give the first response. Returns None if a try that seemed to fail had been accepted."""
    try:
        # The player is waiting, so these retries are not background work, and sleep in real time.
        return await with_retries(respond, Clock(), attempts=ANSWER_ATTEMPTS)
    except discord.HTTPException as error:
        if error.code != ALREADY_ANSWERED:
            raise
        return None


def _place_of(interaction: discord.Interaction) -> Place:
    assert interaction.channel_id is not None
    if interaction.guild_id is None:
        dm = not interaction.context.private_channel
        return Place(interaction.channel_id, dm=dm, reachable=dm)
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        return Place(interaction.channel_id, reachable=False)
    may = interaction.app_permissions
    reachable = not missing_permissions(interaction.channel, POST_EMBEDS, may)
    return Place(interaction.channel_id, interaction.guild_id, reachable=reachable)
