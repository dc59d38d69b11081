"""Posting, editing and deleting messages, with one way of handling each kind of failure.

A passing failure is retried within seconds, with the same nonce. A lasting one is recorded, and
raises `Undeliverable`. Discord bans an address that gets 10,000 refusals in ten minutes, so the bot
makes no call that its permissions rule out, and pauses where Discord refuses it anyway.
"""

import secrets
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Any, NoReturn, TypeVar

import discord
from cachetools import TTLCache

from bot.chat.delivery.deadlines import with_deadline
from bot.chat.delivery.failures import (
    Undeliverable,
    UploadsLimited,
    describe_failure,
    is_permanent_failure,
    log_and_continue,
    log_lasting_failure,
)
from bot.chat.delivery.gate import Priority, current_purpose, for_purpose
from bot.chat.delivery.pauses import Pauses
from bot.chat.delivery.permissions import Ability, abilities_for, missing_permissions
from bot.chat.delivery.public_replies import PublicReplies
from bot.chat.delivery.retries import with_retries
from bot.chat.drawing.mentions import CommandMentions
from bot.chat.drawing.reply import Reply
from bot.model.messages import DeliveryFailure
from bot.services import deliveries
from bot.services.runner import Services

T = TypeVar("T")

ATTEMPTS = 12
"""These end within two minutes, for which Discord remembers a nonce."""
UNKNOWN_MESSAGE, UPLOADS_LIMITED = 10008, 400001
FAILURES_REMEMBERED, REPEATED_AFTER = 10_000, 3600
"""The same failure is logged and stored at most once in this many seconds."""


class Sender:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self.pauses = Pauses(services.now)
        self.mentions = CommandMentions()
        self.public_replies = PublicReplies()
        self._client = client
        self._services = services
        self._recorded: TTLCache[object, bool] = TTLCache(FAILURES_REMEMBERED, REPEATED_AFTER)

    def lacks(self, channel_id: int, wanted: Ability) -> list[str]:
        return missing_permissions(self._client.get_channel(channel_id), wanted)

    def may(self, channel_id: int, wanted: Ability) -> bool:
        is_paused = any(self.pauses.seconds_left(channel_id, each) for each in wanted)
        return not (is_paused or self.lacks(channel_id, wanted))

    async def post(self, channel_id: int, reply: Reply, nonce: str | None = None) -> int:
        channel = self._client.get_partial_messageable(channel_id)
        same_nonce = nonce or secrets.token_hex(12)
        sent = await self.call(
            lambda: channel.send(**self.mentions.added_to(reply).to_send(), nonce=same_nonce),
            channel_id,
            Ability.POST,
            also_needs=abilities_for(reply),
        )
        return sent.id

    async def edit(self, channel_id: int, message_id: int, reply: Reply) -> bool:
        """Returns False if the message has been deleted."""
        message = self._message(channel_id, message_id)
        try:
            await self.call(
                lambda: message.edit(**self.mentions.added_to(reply).to_edit()),
                channel_id,
                Ability.EDIT,
                also_needs=abilities_for(reply),
            )
        except discord.NotFound:
            return False
        return True

    async def delete(self, channel_id: int, message_id: int) -> None:
        try:
            await self.call(self._message(channel_id, message_id).delete, channel_id, Ability.EDIT)
        except discord.NotFound:
            return

    async def history(
        self, channel_id: int, limit: int, after: datetime | None = None
    ) -> list[discord.Message]:
        """Return the newest messages first, or with `after`, the oldest since then first."""
        known = self._client.get_channel(channel_id)
        is_cached = isinstance(known, discord.abc.Messageable)
        channel: Any = known if is_cached else self._client.get_partial_messageable(channel_id)

        async def fetch() -> list[discord.Message]:
            return [each async for each in channel.history(limit=limit, after=after)]

        return await self.call(fetch, channel_id, Ability.READ_HISTORY)

    async def call(
        self,
        request: Callable[[], Awaitable[T]],
        channel_id: int | None = None,
        ability: Ability = Ability.NONE,
        *,
        also_needs: Ability = Ability.NONE,
    ) -> T:
        """Make any request that is safe to repeat. A deleted message raises `discord.NotFound`."""
        if channel_id is not None:
            await self._check(channel_id, ability, also_needs)
        purpose = current_purpose.get()
        attempts = 1 if purpose.priority is Priority.FEEDBACK else ATTEMPTS
        try:
            with for_purpose(purpose._replace(channel_id=channel_id or purpose.channel_id)):
                result = await with_retries(
                    lambda: with_deadline(request), self._services.clock, attempts=attempts
                )
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MESSAGE or not is_permanent_failure(error):
                raise
            await self._refused(error, channel_id, ability)
        if channel_id is not None:
            self.pauses.end(channel_id, ability)
        return result

    async def record_failure(self, channel_id: int | None, cause: str) -> None:
        """Note a lasting failure of the current job, for the log and for the server's managers."""
        purpose = current_purpose.get()._replace(channel_id=channel_id)
        is_repeat = (purpose, cause) in self._recorded
        log_lasting_failure(purpose, cause, is_repeat=is_repeat)
        if is_repeat:
            return
        self._recorded[purpose, cause] = True
        if purpose.server_id is not None:
            at = self._services.now()
            failure = DeliveryFailure(purpose.server_id, channel_id, purpose.name, cause, at)
            with log_and_continue("Storing a failed delivery"):
                await self._services.write(deliveries.record_failure, failure)

    async def record_missing(self, channel_id: int, permissions: list[str]) -> None:
        await self.record_failure(channel_id, f"missing {', '.join(permissions)}")

    async def _check(self, channel_id: int, ability: Ability, also_needs: Ability) -> None:
        if lacking := self.lacks(channel_id, ability | also_needs):
            await self.record_missing(channel_id, lacking)
            raise Undeliverable
        if seconds := self.pauses.seconds_left(channel_id, ability):
            raise Undeliverable(retry_in=seconds)

    async def _refused(
        self, error: discord.HTTPException, channel_id: int | None, ability: Ability
    ) -> NoReturn:
        await self.record_failure(channel_id, describe_failure(error))
        if channel_id is not None and error.code == UPLOADS_LIMITED:
            self.pauses.begin(channel_id, Ability.ATTACH, REPEATED_AFTER)
            raise UploadsLimited from error
        if channel_id is None or error.status not in (403, 404):
            raise Undeliverable(error.code) from error
        raise Undeliverable(error.code, self.pauses.begin(channel_id, ability)) from error

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
