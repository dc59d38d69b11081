"""Servers, and the channels, threads and DMs where play happens."""

from discord import Permissions

from tests.loopback.limits import Refusal
from tests.loopback.rate_limits import MessageLimit

TEXT, DM, GROUP_DM, THREAD = 0, 1, 3, 11
INVITED = 274878024768  # The permissions that the bot's invite link asks for.
MEMBER = INVITED | Permissions(use_application_commands=True, use_external_apps=True).value
HIDDEN = 1 << 17
FOR_ROLE, FOR_MEMBER = 0, 1
LONG_AGO = "2024-01-01T00:00:00+00:00"


class Guild:
    def __init__(self, discord, name, *, has_bot):
        self.discord = discord
        self.id = discord.lasting_id()
        self.name = name
        self.has_bot = has_bot
        self.has_commands_only = False  # As after an install without the `bot` scope.
        self.locale = "en-US"
        self.bot_joined_at = LONG_AGO
        # The bot's welcome goes to the system channel, which keeps it out of each test's own.
        self.system_channel = Channel(discord, TEXT, "welcome", guild=self)
        self.channels = [self.system_channel]
        self._permissions = {}

    def channel(self, name="general"):
        return self._open(Channel(self.discord, TEXT, name, guild=self), "CHANNEL_CREATE")

    def thread(self, parent, name="thread"):
        thread = Channel(self.discord, THREAD, name, guild=self, parent=parent)
        return self._open(thread, "THREAD_CREATE")

    def _open(self, channel, event):
        self.channels.append(channel)
        self.announce(event, channel.payload())
        return channel

    def permit(self, player, **changes):
        """Change what a member may do: `permit(ann, manage_guild=True)`."""
        permissions = self.permissions(player)
        permissions.update(**changes)
        self._permissions[player] = permissions.value

    def permissions(self, player):
        return Permissions(self._permissions.get(player, MEMBER))

    def add_bot(self):
        self.has_bot = True
        self.announce("GUILD_CREATE", self.payload())

    def remove_bot(self):
        self.announce("GUILD_DELETE", {"id": str(self.id)})
        self.has_bot = False

    def announce(self, event, payload):
        if self.has_bot:
            self.discord.gateway.dispatch(event, payload, self)

    def member(self, player):
        permissions = str(self.permissions(player).value)
        facts = {"roles": [], "joined_at": LONG_AGO, "flags": 0, "permissions": permissions}
        return {"user": player.payload, **facts}

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "preferred_locale": self.locale,
            "features": [] if self.locale == "en-US" else ["COMMUNITY"],
            "system_channel_id": str(self.system_channel.id),
            "member_count": 1,
            "members": [self.member(self.discord.bot) | {"joined_at": self.bot_joined_at}],
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(INVITED)}],
            "channels": [place.payload() for place in self.channels if place.kind == TEXT],
            "threads": [place.payload() for place in self.channels if place.kind == THREAD],
        }


class Channel:
    def __init__(self, discord, kind, name, *, guild=None, parent=None, recipients=()):
        self.discord = discord
        self.id = discord.lasting_id()
        self.kind = kind
        self.name = name
        self.guild = guild
        self.parent = parent
        self.recipients = recipients
        # `permit_bot` changes these and tells the bot. Setting one directly tells it nothing.
        self.bot_permissions = Permissions(INVITED)
        self.message_limit = MessageLimit()
        self.last_message_id = None  # As on Discord, that message may have been deleted since.
        discord.channels[self.id] = self

    @property
    def has_bot(self):
        return self.guild.has_bot if self.guild else self.kind == DM

    @property
    def context(self):
        """Discord's interaction context: a server, the bot's DM, or another private channel."""
        return {DM: 1, GROUP_DM: 2}.get(self.kind, 0)

    def history(self, viewer=None):
        """The public messages, and those for `viewer` alone, oldest first."""
        return list(self._newest_first(viewer))[::-1]

    def _newest_first(self, viewer):
        messages = reversed(self.discord.messages.values())
        return (m for m in messages if m.channel is self and m.viewer in (None, viewer))

    async def message(self, text="", *, viewer=None, after=None):
        """Wait for the bot's latest message here that holds `text`, newer than `after`."""

        def latest():
            for message in self._newest_first(viewer):
                if after and message.id <= after.id:
                    break
                ready = message.author is self.discord.bot and not message.loading
                if ready and text in message.text:
                    return message
            return None

        return await self.discord.until(latest, f"a message with {text!r} in {self.name}")

    @property
    def deleted(self):
        return self.id not in self.discord.channels

    def permit_bot(self, **changes):
        """Change the bot's permissions in a text channel: `permit_bot(send_messages=False)`."""
        self.bot_permissions.update(**changes)
        self.guild.announce("CHANNEL_UPDATE", self.payload())

    def delete(self):
        """Its messages go with it, and Discord sends no event for them."""
        for message in [each for each in self.discord.messages.values() if each.channel is self]:
            message.deleted = True
            del self.discord.messages[message.id]
        del self.discord.channels[self.id]
        self.guild.channels.remove(self)
        event = "THREAD_DELETE" if self.kind == THREAD else "CHANNEL_DELETE"
        self.guild.announce(event, self.payload())

    def demand(self, *permissions):
        """Refuse a channel route unless the bot is here, with these permissions."""
        if not self.has_bot or not self.bot_permissions.view_channel:
            raise Refusal(50001)
        if not all(getattr(self.bot_permissions, name) for name in permissions):
            raise Refusal(50013)

    def payload(self):
        payload = {"id": str(self.id), "type": self.kind, "name": self.name}
        payload["last_message_id"] = self.last_message_id and str(self.last_message_id)
        if not self.guild:
            return payload | {"recipients": [player.payload for player in self.recipients]}
        payload |= {"guild_id": str(self.guild.id), "position": 0}
        if self.parent:
            state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": LONG_AGO}
            payload |= {"parent_id": str(self.parent.id), "owner_id": str(self.discord.bot.id)}
            payload |= {"message_count": 0, "member_count": 1, "thread_metadata": state}
            return payload
        return payload | self._overwrites()

    def _overwrites(self):
        """A channel that the bot cannot view has one denial in place of its real overwrites."""
        if not self.bot_permissions.view_channel:
            denial = _denial(self.guild.id, FOR_ROLE, Permissions(view_channel=True).value)
            return {"flags": HIDDEN, "permission_overwrites": [denial]}
        denied = INVITED & ~self.bot_permissions.value
        denials = [_denial(self.discord.bot.id, FOR_MEMBER, denied)] if denied else []
        return {"flags": 0, "permission_overwrites": denials}


def _denial(target_id, kind, permissions):
    return {"id": str(target_id), "type": kind, "allow": "0", "deny": str(permissions)}
