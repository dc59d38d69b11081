"""One interaction: its delivery, and what its token lets the bot do."""

import asyncio
import time

from tests.loopback.limits import Refusal, at_most, check_form, require
from tests.loopback.messages import EPHEMERAL, LOADING, Message

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
REPLY, DEFER, DEFER_UPDATE, UPDATE, CHOICES, FORM = 4, 5, 6, 7, 8, 9
LAUNCH = 12
RESPONSES = {
    COMMAND: {REPLY, DEFER, FORM, LAUNCH},
    COMPONENT: {REPLY, DEFER, DEFER_UPDATE, UPDATE, FORM, LAUNCH},
    AUTOCOMPLETE: {CHOICES},
    SUBMIT: {REPLY, DEFER, DEFER_UPDATE, UPDATE},
}
TOKEN_SECONDS = 15 * 60


class Interaction:
    """A player's action and the bot's answer, which is a `message`, a `form` or `choices`."""

    def __init__(self, player, channel, kind, data, source=None):
        self.discord = channel.discord
        self.id = self.discord.snowflake()
        self.token = f"token-{self.id}"
        self.player = player
        self.channel = channel
        self.kind = kind
        self.data = data
        self.source = source  # The message whose button was pressed.
        self.response = None  # Discord's number for the kind of first response.
        self.latency = None  # Seconds until the first response.
        self.message = self.form = self.choices = None
        self.instance = None  # The instance of the Activity that it launched.
        self.followups = []
        self.expired = False
        self._started = time.monotonic()
        self._answered = asyncio.Event()
        owners = {"1": str(player.id)}
        if channel.has_bot or (channel.guild and channel.guild.has_commands_only):
            owners = {"0": str(channel.guild.id) if channel.guild else "0"}
        self._identity = {"id": str(self.id), "type": kind}
        self._identity["authorizing_integration_owners"] = owners
        self.metadata = {**self._identity, "user": player.payload}

    def __repr__(self):
        action = self.data.get("name") or self.data["custom_id"]
        return f"<{self.player.name}'s {action}: {self.message or self.form or self.choices}>"

    @property
    def text(self):
        return self.message.text

    @property
    def ephemeral(self):
        return self.message.ephemeral

    async def run(self):
        """Deliver the interaction, and wait until the player sees more than "thinking…"."""
        self.discord.remember(self.discord.interactions, self.token, self)
        for _ in range(self.discord.faults.deliveries()):
            self.deliver()
        try:
            async with asyncio.timeout(self.discord.patience):
                await self._answered.wait()
        except TimeoutError:
            raise self.discord.gave_up(f"an answer to {self}") from None
        return self

    async def outcome(self):
        """The message that answers. If the bot was slow, it comes after a note pointing to it."""
        if self.response == DEFER and self.text == "Done: see below.":
            return (await self.discord.until(lambda: self.followups, f"more after {self}"))[0]
        return self.message

    def deliver(self):
        """Send the interaction over the gateway. A second call sends a duplicate."""
        channel, guild = self.channel, self.channel.guild
        payload = {
            **self._identity,
            "application_id": str(self.discord.bot.id),
            "token": self.token,
            "version": 1,
            "data": self.data,
            "context": channel.context,
            "channel": channel.payload(),
            "channel_id": str(channel.id),
            "app_permissions": str(channel.bot_permissions.value),
            "attachment_size_limit": 10 << 20,
            "locale": self.player.locale,
        }
        if guild:
            payload["guild_id"] = str(guild.id)
            payload["guild"] = {"id": str(guild.id), "locale": guild.locale, "features": []}
            payload["member"] = guild.member(self.player)
        else:
            payload["user"] = self.player.payload
        if self.source:
            payload["message"] = self.source.payload()
        self.discord.requests += self.kind != AUTOCOMPLETE
        self.discord.gateway.dispatch("INTERACTION_CREATE", payload, guild)

    def expire(self):
        """Act as if the token's fifteen minutes were up."""
        self.expired = True

    def respond(self, body, files):
        """Accept the first response. If it is refused, the bot may send another."""
        age = time.monotonic() - self._started
        if self.response:
            raise Refusal(40060)
        if self.expired or age > self.discord.response_seconds:
            raise Refusal(10062)
        response, data = body["type"], body.get("data") or {}
        require(response in RESPONSES[self.kind], f"response {response} to type {self.kind}")
        if response == REPLY:
            self.message = self._send(data, files)
        elif response == DEFER:
            self.message = self._blank(data)
            self.message.flags |= LOADING
            self.message.post()
        elif response == FORM:
            check_form(data)
            self.form = data
        elif response == LAUNCH:
            require(self.discord.activities.enabled, "the application has no Activity")
            self.instance = self.discord.activities.join(self.player, self.channel)
        elif response == CHOICES:
            at_most(25, data["choices"], "choices")
            self.choices = data["choices"]
        else:
            require(self.source, "there is no message to update")
            if response == UPDATE:
                if self.source.deleted:
                    raise Refusal(10008)
                self.source.edit(data, files)
            self.message = self.source
        self.response, self.latency = response, age
        self.settle()

    def receipt(self):
        """The body of a callback that asked for `with_response`."""
        facts, resource = {"id": str(self.id), "type": self.kind}, {"type": self.response}
        if self.message:
            facts["response_message_id"] = str(self.message.id)
            facts["response_message_loading"] = self.message.loading
            facts["response_message_ephemeral"] = self.message.ephemeral
        if self.response in (REPLY, UPDATE):
            resource["message"] = self.message.payload()
        return {"interaction": facts, "resource": resource}

    def check_token(self):
        if self.expired or time.monotonic() - self._started > TOKEN_SECONDS:
            raise Refusal(50027)
        if not self.response:
            raise Refusal(10015)

    def follow_up(self, body, files):
        if self._thinking():
            # This message replaces "thinking…", so its own ephemeral flag is ignored.
            return self.message.edit(body, files)
        if not self.channel.has_bot and len(self.followups) >= 5:
            raise Refusal(40094)
        self.followups.append(self._send(body, files))
        return self.followups[-1]

    def find(self, name):
        """The message that a webhook route names."""
        for message in filter(None, [self.message, *self.followups]):
            named = message is self.message if name == "@original" else name == str(message.id)
            if named and not message.deleted:
                return message
        raise Refusal(10008)

    def settle(self):
        if not self._thinking():
            self._answered.set()

    def _thinking(self):
        return self.message and self.message.loading and not self.message.deleted

    def _blank(self, body):
        if self.channel.deleted:
            raise Refusal(10003)
        guild = self.channel.guild
        barred = guild and not (guild.has_bot or guild.permissions(self.player).use_external_apps)
        viewer = self.player if barred or (body.get("flags") or 0) & EPHEMERAL else None
        return Message(self.channel, self.discord.bot, viewer=viewer, interaction=self)

    def _send(self, body, files):
        message = self._blank(body)
        message.write(body, files)
        return message.post()
