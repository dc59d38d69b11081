"""A message, as Discord keeps it and as a player sees it."""

import re

from discord.utils import snowflake_time

from tests.loopback.limits import BUTTON, check_message, embed_texts, walk

EPHEMERAL, LOADING, LAYOUT = 1 << 6, 1 << 7, 1 << 15


class Message:
    """A message. When the bot edits it, the object that a test holds changes too."""

    def __init__(self, channel, author, *, viewer=None, interaction=None):
        self.id = channel.discord.snowflake()
        self.channel = channel
        self.author = author
        self.viewer = viewer  # The only one who sees an ephemeral message.
        self.interaction = interaction
        self.flags = EPHEMERAL if viewer else 0
        self.content = ""
        self.embeds = []
        self.components = []
        self.attachments = []
        self.files = {}  # File name to bytes.
        self.allowed_mentions = None
        self.reply_to = None
        self.pings_reply = False
        self.reactions = []
        self.edits = 0
        self.deleted = False

    def __repr__(self):
        return f"<Message from {self.author.name} to {self.viewer or 'all'}: {self.text!r}>"

    @property
    def ephemeral(self):
        return self.viewer is not None

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def text(self):
        """All the readable text, from the content, text components and embeds."""
        embedded = [text for embed in self.embeds for _, _, text in embed_texts(embed)]
        return "\n".join(filter(None, [*self._prose(), *embedded]))

    @property
    def buttons(self):
        """The buttons that are not greyed out, by label."""
        parts = walk(self.components)
        return {p.get("label"): p for p in parts if p["type"] == BUTTON and not p.get("disabled")}

    @property
    def pings(self):
        """The ids of the users that this message notifies, and "everyone" if it notifies all."""
        default = ["users"] if self.interaction else ["users", "everyone"]
        allowed = {"parse": default} if self.allowed_mentions is None else self.allowed_mentions
        kinds, prose = allowed.get("parse", ()), "\n".join(self._prose())
        pinged = set(map(int, re.findall(r"<@!?(\d+)>", prose)))
        if "users" not in kinds:
            pinged &= set(map(int, allowed.get("users", ())))
        if "everyone" in kinds and re.search("@(everyone|here)", prose):
            pinged.add("everyone")
        return pinged

    def _prose(self):
        return [self.content, *(part.get("content", "") for part in walk(self.components))]

    def write(self, body, files=()):
        """Update the fields that `body` names. An invalid body changes nothing."""
        content = body.get("content", self.content) or ""
        embeds = body.get("embeds", self.embeds) or []
        components = body.get("components", self.components) or []
        flags = self.flags & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL
        attachments, stored = self._attach(body, files)
        check_message(content, embeds, components, attachments, layout=flags & LAYOUT)
        self.content, self.embeds, self.components = content, embeds, components
        self.flags, self.attachments, self.files = flags, attachments, stored
        self.allowed_mentions = body.get("allowed_mentions")

    def _attach(self, body, files):
        # A kept file is listed by its id, and a new one by its place among the uploads.
        listed = {str(entry["id"]): entry for entry in body.get("attachments", self.attachments)}
        attachments = [kept for kept in self.attachments if kept["id"] in listed]
        stored = {kept["filename"]: self.files[kept["filename"]] for kept in attachments}
        for place, (name, data) in enumerate(files):
            url = f"{self.channel.discord.url}/attachments/{name}"
            facts = {"filename": name, "size": len(data), "url": url, "proxy_url": url}
            new_id = str(self.channel.discord.snowflake())
            attachments.append({**listed.get(str(place), {}), **facts, "id": new_id})
            stored[name] = data
        return attachments, stored

    def post(self):
        self.channel.discord.remember(self.channel.discord.messages, self.id, self)
        if not self.ephemeral:
            self.channel.last_message_id = self.id
        self._announce("MESSAGE_CREATE")
        return self

    def edit(self, body, files=()):
        self.write(body, files)
        self.edits += 1
        self._announce("MESSAGE_UPDATE")
        return self

    def delete(self):
        """Delete it, as the bot or a moderator might."""
        self.deleted = True
        self.channel.discord.messages.pop(self.id, None)
        self._announce("MESSAGE_DELETE")

    def _announce(self, event):
        gateway, channel = self.channel.discord.gateway, self.channel
        intent = "guild_messages" if channel.guild else "dm_messages"
        is_seen = channel.has_bot and channel.bot_permissions.view_channel and not self.ephemeral
        if is_seen and getattr(gateway.intents, intent):
            payload = self.overheard()
            if event == "MESSAGE_DELETE":
                payload = {k: payload[k] for k in ("id", "channel_id", "guild_id") if k in payload}
            gateway.dispatch(event, payload, channel.guild)

    def overheard(self):
        """The payload, without its content if reading that needs the Message Content intent."""
        discord, payload = self.channel.discord, self.payload()
        readable = discord.gateway.intents.message_content or not self.channel.guild
        if readable or self.author is discord.bot or discord.bot.mention in self.content:
            return payload
        if self._pings_bot_by_reply() and not self.reply_to.interaction:
            return payload
        return payload | {"content": "", "embeds": [], "components": [], "attachments": []}

    def _pings_bot_by_reply(self):
        return (
            self.reply_to and self.pings_reply and self.reply_to.author is self.channel.discord.bot
        )

    def payload(self):
        bot = self.channel.discord.bot
        mentions_bot = bot.mention in self.content or self._pings_bot_by_reply()
        payload = {
            "id": str(self.id),
            "type": 0,
            "channel_id": str(self.channel.id),
            "author": self.author.payload,
            "timestamp": snowflake_time(self.id).isoformat(),
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": self.attachments,
            "flags": self.flags,
            "mentions": [bot.payload] if mentions_bot else [],
            "mention_roles": [],
            "reactions": [
                {"emoji": {"id": None, "name": each}, "count": 1, "me": True}
                for each in self.reactions
            ],
        }
        if self.reactions:
            payload["reactions"] = [
                {"emoji": {"id": None, "name": emoji}, "count": 1, "me": True}
                for emoji in self.reactions
            ]
        if self.channel.guild:
            payload["guild_id"] = str(self.channel.guild.id)
        if self.reply_to:
            reference = {"message_id": str(self.reply_to.id), "channel_id": str(self.channel.id)}
            payload |= {"type": 19, "message_reference": reference}
            payload["referenced_message"] = (
                None if self.reply_to.deleted else self.reply_to.payload()
            )
        if self.interaction:
            payload["webhook_id"] = payload["application_id"] = str(bot.id)
            payload["interaction_metadata"] = self.interaction.metadata
        return payload
