"""A simulated Discord server for tests. This is the only test module that knows simcord."""

import functools
import random
import re
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from datetime import timedelta

import discord
import simcord
from simcord.backend.serializers import guild_create_payload

import wordlists
from bot.client import WordCode
from bot.services.runner import Services
from bot.storage.backends.sqlite.database import open_database


def text_of(message):
    """Everything that a person reads in a message."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


class Seen:
    """A message. Each property reads its current state, so later edits show."""

    def __init__(self, world, channel_id, message_id):
        self.world, self.channel_id, self.id = world, channel_id, message_id

    @property
    def stored(self):
        return self.world.env.backend.get_message(self.channel_id, self.id)

    @property
    def message(self):
        return simcord.results.ResponseMessage(self.world.env, self.stored)

    @property
    def text(self):
        return text_of(self.message)

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def buttons(self):
        parts = [each for row in self.stored.components for each in row["components"]]
        return [each["label"] for each in parts if "label" in each]

    @property
    def custom_ids(self):
        rows = self.stored.components
        return [each.get("custom_id") for row in rows for each in row["components"]]

    @property
    def reactions(self):
        return [str(each.emoji) for each in self.message.message.reactions]

    async def file(self):
        (attachment,) = self.message.attachments
        with self.world.env._bot_scope():
            return attachment, await attachment.read()

    def button_id(self, label):
        buttons = [each for row in self.stored.components for each in row["components"]]
        return next(each["custom_id"] for each in buttons if each.get("label") == label)

    def reveals(self, secret):
        """Whether the secret is anywhere in the message or its buttons, in any case."""
        stored = self.stored
        return (
            secret.casefold() in repr((stored.content, stored.embeds, stored.components)).casefold()
        )

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.buttons}>"


class Player:
    """A user in one channel. Each action returns the bot's last message in answer to it."""

    def __init__(self, world, user, member=None, channel=None):
        self.world, self.user, self.member = world, user, member
        self.id = user.id
        self.channel = channel or user.dm_channel
        self._actor = member or user
        self._where = (channel,) if member else ()

    @property
    def dm(self):
        return Player(self.world, self.user)

    def at(self, channel):
        guild = next(each for each in self.world.guilds if each.id == self.world.guild_of(channel))
        member = self.member
        if member is None or member.guild.id != guild.id:
            known = self.id in guild.member_ids()
            member = simcord.MemberActor(self.world.env, guild, self.user) if known else None
        return Player(self.world, self.user, member or guild.add_member(self.user), channel)

    async def slash(self, name, **options):
        options = {
            key: value._actor if isinstance(value, Player) else value
            for key, value in options.items()
        }
        return self._answer(await self._actor.slash(*self._where, name, **options))

    async def guess(self, *words):
        for word in words:
            answer = await self.slash("guess", word=word)
        return answer

    async def play(self, secret, *words, **options):
        self.world.draw(secret)
        answer = await self.slash("play", length=len(secret), **options)
        return await self.guess(*words) if words else answer

    async def daily(self, *words, **options):
        answer = await self.slash("daily", **options)
        return await self.guess(*words) if words else answer

    async def challenge(self, secret, **options):
        """Set a word by DM, and return the card."""
        await self.slash("challenge", **options)
        await self.dm.say(secret)
        return self.world.public(self.channel)[-1]

    async def give_up(self):
        return await self.press(await self.slash("giveup"), "Give up")

    async def press(self, seen, label):
        return self._answer(await self._actor.click(seen.message, label=label))

    async def choose(self, seen, action, value):
        """Pick a value in the menu whose custom id names this action."""
        custom_id = next(each for each in seen.custom_ids if f"wc:{action}:" in f"{each}:")
        return self._answer(await self._actor.select(seen.message, [value], custom_id=custom_id))

    async def press_id(self, custom_id):
        """Press the newest button with this custom id that the player can see."""
        return self._answer(await self._click_id(custom_id))

    async def submit_saved_form(self, button_id, form, text):
        """Press a button, then submit `form` (a `.modal` saved earlier) instead of what opened."""
        opened = await self._click_id(button_id)
        assert opened.modal
        opened._interaction.modal = form
        return await self.submit(opened, text)

    async def _click_id(self, custom_id):
        seen = [each for each in self.sees() if custom_id in each.custom_ids][-1]
        return await self._actor.click(seen.message, custom_id=custom_id)

    async def open_form(self, seen, label):
        opened = await self._actor.click(seen.message, label=label)
        assert opened.modal
        return opened

    async def submit(self, form, text):
        return self._answer(await self._actor.submit_modal(form, {"text": text}))

    async def fill(self, seen, label, text):
        return await self.submit(await self.open_form(seen, label), text)

    async def menu(self, name, target):
        target = target.member if isinstance(target, Player) else target.message
        return self._answer(await self.member.context_menu(self.channel, name, target))

    async def complete(self, command, option, text):
        found = await self._actor.autocomplete(*self._where, command, option, text)
        return [choice["value"] for choice in found]

    async def post(self, text):
        """Send an ordinary message, and return that message."""
        send = (
            functools.partial(self.member.send, self.channel) if self.member else self.user.send_dm
        )
        return Seen(self.world, self.channel.id, (await send(text)).id)

    async def reply(self, seen, text):
        """Reply to a message with the ping on, as Discord's client does by default."""
        sent = await self.member.send(self.channel, text, reply_to=seen.message.message)
        return Seen(self.world, self.channel.id, sent.id)

    async def say(self, text):
        sent = await self.post(text)
        last = self.sees()[-1]
        return last if last.id > sent.id else None

    def sees(self):
        history = self.channel.history(viewer=self._actor)
        return [Seen(self.world, self.channel.id, each.id) for each in history]

    def _answer(self, result):
        assert result.acknowledged
        last = [result.response, *result.followups][-1]
        # A press can be answered with a new board that is a plain message.
        began = result._interaction.id
        if last is None or last.id < began:
            for seen in self.sees()[-1:]:
                if seen.id > began and not seen.private and {"Guess", "Share"} & set(seen.buttons):
                    return seen
        return Seen(self.world, last.channel_id, last.id)


class LoadProofEnv(simcord.Env):
    """A simulated Discord whose clock does not depend on how busy the machine is.

    simcord also runs each timer in real time, and moves its clock forward when one fires. So a
    request that took two real seconds would be deferred, and would shift every later deadline.
    Here a timer of a second or more fires only when the test lets time pass.
    """

    def _schedule_timer(self, record, *args):
        if record.when - self._virtual_time < 1:
            super()._schedule_timer(record, *args)


class World:
    def __init__(self, path, stack, options):
        self.path, self._stack, self.options = path, stack, options
        self.lexicon = wordlists
        self.guilds = []
        self._drawn = []
        self._random = random.Random(0)
        self._skipped = timedelta()

    async def start(self):
        self.env = LoadProofEnv(await self._new_bot(), settle_timeout=30)
        self.env._settle_internal = functools.partial(self.env._settle_internal, idle=0.0005)
        self.env.backend.edit_bot_profile("Word Code")
        await self.env.start()
        self._started_at = self.env.now()
        self._stack.push_async_callback(self.env.shutdown)
        self.channel = await self.new_server()
        self.ann, self.bob, self.cat = map(self.player, ("Ann", "Bob", "Cat"))
        await self.env.settle(idle=0.0005)

    async def restart(self):
        """Replace the bot and its connections. Only the database file is kept."""
        await self.env.restart_bot(await self._new_bot())
        self._started_at = self.env.now()

    @contextmanager
    def bot_offline(self):
        """The bot is not told of anything that happens in this block."""
        backend = self.env.backend
        subscribers, backend.subscribers = backend.subscribers, []
        try:
            yield
        finally:
            backend.subscribers = subscribers

    async def new_server(self):
        self.guilds.append(self.env.create_guild(f"Server {len(self.guilds) + 1}"))
        return self.new_channel(self.guilds[-1])

    def new_channel(self, guild=None, **options):
        guild = guild or self.guilds[0]
        return guild.create_text_channel(f"channel-{len(guild.channels)}", **options)

    async def new_thread(self):
        with self.env._bot_scope():
            parent = self.bot.get_channel(self.channel.id)
            await parent.create_thread(name="thread", type=discord.ChannelType.public_thread)
        await self.env.settle(idle=0.0005)
        return self.channel.threads[-1]

    async def remove_bot(self, guild_id):
        self.env.backend.remove_guild(guild_id)
        await self.env.settle(idle=0.0005)

    async def add_bot_again(self, guild_id):
        """Invite the bot back to a server that removed it, and return a new channel there."""
        self.guilds = [each for each in self.guilds if each.id != guild_id]
        backend = self.env.backend
        backend._reserved_ids.remove(guild_id)
        with self.bot_offline():
            self.guilds.append(self.env.create_guild("Same server", id=guild_id))
        # simcord sends `unavailable: false`, which discord.py reads as the end of an outage.
        joined = dict(guild_create_payload(backend, backend.get_guild(guild_id)))
        del joined["unavailable"]
        backend.emit("GUILD_CREATE", joined)
        await self.env.settle(idle=0.0005)
        return self.new_channel(self.guilds[-1])

    def offer_commands_to_everyone(self):
        """Lift the commands' default permissions, as a server's Integrations page can."""
        for command in self.env.backend.commands[None].values():
            command["default_member_permissions"] = None

    def post_button(self, channel, label, custom_id):
        """Put a public message from the bot in a channel, with one button on it."""
        backend = self.env.backend
        button = {"type": 2, "style": 1, "label": label, "custom_id": custom_id}
        rows = [{"type": 1, "components": [button]}]
        message = backend.create_message(
            channel.id, backend.bot_user.id, components=rows, broadcast=False
        )
        return Seen(self, channel.id, message.id)

    async def delete_message(self, seen):
        self.env.backend.delete_message(seen.channel_id, seen.id)
        await self.env.settle(idle=0.0005)

    async def delete_channel(self, channel):
        self.env.backend.delete_channel(channel.id)
        await self.env.settle(idle=0.0005)

    def guild_of(self, channel):
        return self.env.backend.get_channel(channel.id).guild_id

    def player(self, name, channel=None, *, bot=False, id=None, **permissions):
        channel = channel or self.channel
        guild = next(each for each in self.guilds if each.id == self.guild_of(channel))
        granted = discord.Permissions(**permissions)
        roles = [guild.create_role("role", permissions=granted)] if permissions else []
        user = self.env.create_user(f"user{len(self.env.backend.users)}", global_name=name, bot=bot)
        if id is not None:
            record = self.env.backend.users.pop(user.id)
            record.id = id
            self.env.backend.users[id] = record
        return Player(self, user, guild.add_member(user, roles=roles), channel)

    def next_id(self, id):
        """Give this id to the next channel or message that is created."""

        def once():
            del self.env.backend.snowflake
            return id

        self.env.backend.snowflake = once

    def save_messages(self):
        """The bot's messages that have buttons, as JSON data for `restore_message`."""
        fields = "id channel_id content embeds components flags interaction_metadata"
        return [
            {field: getattr(message, field) for field in fields.split()}
            for channel in self.env.backend.messages.values()
            for message in channel.values()
            if message.components
        ]

    def restore_message(self, id, channel_id, **fields):
        self.next_id(id)
        backend = self.env.backend
        backend.create_message(channel_id, backend.bot_user.id, broadcast=False, **fields)

    def restore_server(self, id):
        self.guilds.append(self.env.create_guild("Restored server", id=id))
        return self.guilds[-1]

    def draw(self, *words):
        """Fix the next secrets that the bot draws."""
        self._drawn = list(words)

    def now(self):
        return self.env.now() + self._skipped

    async def wait(self, **delta):
        """Let time pass. A wait of a minute or more ends with one run of the background work.

        That work runs each minute from the bot's start. Only the time until its next run is
        simulated, and the rest is skipped.
        """
        span, minute = timedelta(**delta), timedelta(minutes=1)
        until_next_run = minute - (self.env.now() - self._started_at) % minute
        lived = span if span < minute else until_next_run
        self._skipped += span - lived
        await self.env.advance_time(lived.total_seconds())

    def set_clock(self, **delta):
        """Move the machine's date and time, forward or back, without any time passing."""
        self._skipped += timedelta(**delta)

    async def wait_until(self, moment):
        await self.wait(seconds=(moment - self.now()).total_seconds())

    def refuse(self, method, path, status=500, code=0, times=1):
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def public(self, channel=None):
        channel = channel or self.channel
        found = [Seen(self, channel.id, each.id) for each in channel.history()]
        return [each for each in found if not each.private]

    def calls(self, method, pattern):
        return [
            each
            for each in self.env.http_requests
            if each.method == method and re.fullmatch(pattern, each.path)
        ]

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.path)) as db:
            return db.execute(query, values).fetchall()

    def stored_text(self):
        """Every row of the database as one lower-case string, to search for traces in."""
        tables = self.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
        return repr([self.sql(f"SELECT * FROM {table}") for (table,) in tables]).lower()

    def _choose(self, pool):
        return self._drawn.pop(0) if self._drawn else self._random.choice(pool)

    async def _new_bot(self):
        database = await self._stack.enter_async_context(open_database(self.path))
        services = Services(database, self.lexicon, self.now, self._choose)
        self.bot = WordCode(services, shard_count=1, **self.options)
        self._stack.callback(self.bot.solver.close)
        return self.bot


@asynccontextmanager
async def open_world(path, letter_tiles=False, read_messages=False):
    async with AsyncExitStack() as stack:
        world = World(path, stack, {"letter_tiles": letter_tiles, "read_messages": read_messages})
        await world.start()
        yield world
