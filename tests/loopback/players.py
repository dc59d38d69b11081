"""Simulated players, who can do only what Discord's client would allow."""

from functools import cached_property

from tests.loopback.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, SUBMIT, Interaction
from tests.loopback.limits import BUTTON, LABEL, ROW, SELECT, TEXT_INPUT, walk
from tests.loopback.messages import Message
from tests.loopback.places import DM, Channel

SLASH, USER_MENU, MESSAGE_MENU = 1, 2, 3


class NotOffered(Exception):
    """Discord's client would not let the player do this."""


class Player:
    """Each action returns its `Interaction` once answered. Use tasks to act at the same time."""

    def __init__(self, discord, name, user_id, *, bot=False):
        self.discord = discord
        self.id = user_id
        self.name = name
        self.mention = f"<@{user_id}>"
        self.locale = "en-US"
        self.dm_refusal = None
        self.payload = {
            "id": str(user_id),
            "username": name.lower(),
            "global_name": name,
            "discriminator": "0",
            "avatar": None,
            "bot": bot,
        }

    def __repr__(self):
        return self.name

    @cached_property
    def dms(self):
        """This player's DM with the bot."""
        return Channel(self.discord, DM, f"{self.name}'s DM", recipients=[self])

    def close_dms(self, code=50007):
        self.dm_refusal = code

    def say(self, channel, text, *, reply_to=None, ping=True):
        """Send a plain message or a reply, and wait for nothing."""
        message = Message(channel, self)
        message.content, message.reply_to, message.pings_reply = text, reply_to, ping
        self.discord.requests += channel.kind == DM
        return message.post()

    async def dm(self, text):
        """Write to the bot, and return the message that it answers with."""
        return await self.dms.message(after=self.say(self.dms, text))

    async def slash(self, channel, name, /, **options):
        """Run a command. A subcommand is named as it is typed: "privacy export"."""
        data = self._typed(channel, name, options)
        return await Interaction(self, channel, COMMAND, data).run()

    async def complete(self, channel, name, /, **options):
        """Return the completions offered for the last of these options."""
        data = self._typed(channel, name, options, focus=list(options)[-1])
        return (await Interaction(self, channel, AUTOCOMPLETE, data).run()).choices

    async def menu(self, channel, name, target):
        """Pick an app command from the menu of a player or of a message."""
        if isinstance(target, Player):
            kind, resolved = USER_MENU, _resolve(channel, [target])
        else:
            kind, resolved = MESSAGE_MENU, {"messages": {str(target.id): target.payload()}}
        data = _naming(self._command(channel, name, kind))
        data |= {"target_id": str(target.id), "resolved": resolved}
        return await Interaction(self, channel, COMMAND, data).run()

    async def press(self, shown, label):
        """Press a button on a message, or on the message that answered an interaction."""
        message = self._visible(shown)
        button = message.buttons.get(label, {})
        if "custom_id" not in button:
            raise NotOffered(f"no {label} button among {list(message.buttons)} on {message}")
        data = {"component_type": BUTTON, "custom_id": button["custom_id"]}
        return await Interaction(self, message.channel, COMPONENT, data, message).run()

    async def choose(self, shown, label):
        """Pick an option from a message's drop-down menu."""
        message = self._visible(shown)
        for part in walk(message.components):
            if values := [o["value"] for o in part.get("options", ()) if o["label"] == label]:
                data = {"component_type": SELECT, "custom_id": part["custom_id"], "values": values}
                return await Interaction(self, message.channel, COMPONENT, data, message).run()
        raise NotOffered(f"no {label} option on {message}")

    async def submit(self, opened, *texts):
        """Fill in, from the top, the form that an interaction opened."""
        if not opened.form or opened.player is not self:
            raise NotOffered(f"{opened} opened no form for {self}")
        answers = iter(texts)
        fields = [_fill(part, answers) for part in opened.form["components"]]
        data = {"custom_id": opened.form["custom_id"], "components": fields}
        return await Interaction(self, opened.channel, SUBMIT, data, opened.source).run()

    def _visible(self, shown):
        message = shown.message if isinstance(shown, Interaction) else shown
        if not message or message.deleted or message.viewer not in (None, self):
            raise NotOffered(f"{self} cannot see {shown}")
        return message

    def _command(self, channel, name, kind):
        command = self.discord.commands.get((name, kind))
        if not command:
            raise NotOffered(f"{name} has not been synced")
        # Left null, these are reported to exclude user installs: discord-api-docs #7108.
        installs = command.get("integration_types") or [0]
        contexts = command.get("contexts") or [0, 1]
        if channel.context not in contexts or not (channel.has_bot or 1 in installs):
            raise NotOffered(f"{name} is not offered in {channel.name}")
        needed = int(command.get("default_member_permissions") or 0)
        if needed and channel.guild and needed & ~channel.guild.permissions(self).value:
            raise NotOffered(f"{self} lacks the permissions for {name}")
        return command

    def _typed(self, channel, name, options, focus=None):
        root, *path = name.split()
        definition = self._command(channel, root, SLASH)
        data = level = _naming(definition)
        for word in path:
            definition = _option(definition, word)
            level["options"] = [{"name": word, "type": definition["type"]}]
            level = level["options"][0]
        for option in definition.get("options", ()):
            if option.get("required") and option["name"] not in options and not focus:
                raise NotOffered(f"/{name} needs {option['name']}")
        level["options"] = [_argument(_option(definition, k), v, focus) for k, v in options.items()]
        if players := [value for value in options.values() if isinstance(value, Player)]:
            data["resolved"] = _resolve(channel, players)
        if places := [value for value in options.values() if isinstance(value, Channel)]:
            rights = {"permissions": str(channel.guild.permissions(self).value)}
            resolved = {str(place.id): place.payload() | rights for place in places}
            data.setdefault("resolved", {})["channels"] = resolved
        return data


def _naming(command):
    return {key: command[key] for key in ("id", "name", "type")}


def _option(definition, name):
    for option in definition.get("options", ()):
        if option["name"] == name:
            return option
    raise NotOffered(f"{definition['name']} has no {name}")


def _argument(option, value, focus):
    name, choices = option["name"], [choice["value"] for choice in option.get("choices", ())]
    if choices and value not in choices:
        raise NotOffered(f"{name} is one of {choices}")
    if isinstance(value, Player | Channel):
        value = str(value.id)
    elif isinstance(value, str):
        _check_length(option, value)
    return {"name": name, "type": option["type"], "value": value, "focused": name == focus}


def _check_length(field, text):
    if not (field.get("min_length") or 0) <= len(text) <= (field.get("max_length") or 6000):
        raise NotOffered(f"{text!r} is too short or too long to be typed there")


def _resolve(channel, players):
    resolved = {"users": {str(player.id): player.payload for player in players}}
    if channel.guild:
        resolved["members"] = {str(player.id): channel.guild.member(player) for player in players}
    return resolved


def _fill(part, answers):
    if part["type"] == ROW:
        return {"type": ROW, "components": [_fill(inner, answers) for inner in part["components"]]}
    if part["type"] == LABEL:
        return {"type": LABEL, "component": _fill(part["component"], answers)}
    if part["type"] != TEXT_INPUT:
        return {"type": part["type"]}
    text = next(answers, part.get("value", ""))
    if text:
        _check_length(part, text)
    elif part.get("required", True):
        raise NotOffered("a required field is empty")
    return {"type": TEXT_INPUT, "custom_id": part["custom_id"], "value": text}
