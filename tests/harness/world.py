"""The simulated servers, their clock, and the real bot on a real database."""

import random
import re
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import discord
import simcord.interactions
from simcord.backend.serializers import guild_create_payload

from bot.chat.client import WordCode
from bot.locales.translation import ENGLISH, gettext, match_locale, pgettext, using_locale
from bot.metrics import Metrics
from bot.model.players import Person
from bot.services.clock import Clock
from bot.services.context import Actor, Place
from bot.services.hints.solver_queue import SolverQueue
from bot.services.runner import Services
from tests.harness.messages import Seen
from tests.harness.players import Player
from tests.harness.simulated_time import Alarms, LoadProofEnv
from tests.harness.store import SqliteStore
from wordlists.word_list import ENGLISH_WORDS, shipped_words


class World:
    def __init__(self, store, stack, options):
        self.store, self._stack, self.options = store, stack, options
        self.lexicon = ENGLISH_WORDS
        self.guilds = []
        self._drawn = []
        self._spoken = ENGLISH
        self._random = random.Random(0)
        self._skipped = timedelta()

    async def start(self):
        # The waits between retries are partly random, and each run should see the same ones.
        random.seed(0)
        self.env = LoadProofEnv(await self._new_bot(), settle_timeout=30)
        self.env.backend.edit_bot_profile("Word Code")
        await self.env.start()
        self._started_at = self.env.now()
        self._stack.push_async_callback(self.env.shutdown)
        self.channel = await self.new_server()
        self.ann, self.bob, self.cat = map(self.player, ("Ann", "Bob", "Cat"))
        await self.env.settle()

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

    @contextmanager
    def locale(self, user, server="en-US"):
        """Set the language of Discord for the interactions in this block."""
        usual = simcord.interactions.base_payload

        def localised(*args, **kwargs):
            record, payload = usual(*args, **kwargs)
            in_server = {"guild_locale": server} if "guild_locale" in payload else {}
            return record, payload | {"locale": user} | in_server

        with patch.object(simcord.interactions, "base_payload", localised):
            yield

    @contextmanager
    def speaking(self, tag):
        """Set the players and the first server to one locale. Name buttons in English as usual."""
        guild = self.bot.get_guild(self.guilds[0].id)
        with (
            self.locale(tag, tag),
            patch.object(guild, "preferred_locale", discord.Locale(tag)),
            patch.object(guild, "features", ["COMMUNITY"]),
            patch.object(self, "_spoken", match_locale(tag)),
        ):
            yield

    def label(self, english):
        with using_locale(self._spoken):
            as_button = pgettext("button", english)
            return gettext(english) if as_button == english else as_button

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
        await self.env.settle()
        return self.channel.threads[-1]

    async def remove_bot(self, guild_id):
        self.env.backend.remove_guild(guild_id)
        await self.env.settle()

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
        await self.env.settle()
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
        await self.env.settle()

    async def delete_channel(self, channel):
        self.env.backend.delete_channel(channel.id)
        await self.env.settle()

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

    async def run_use_case(self, player, use_case, *arguments, in_channel=True):
        """Act as another front end would: with a random id, and with no interaction."""
        name = player.user.global_name
        place = Place(player.channel.id if in_channel else None, self.guild_of(player.channel))
        actor = Actor(Person(player.id, name, name), place, self._random.getrandbits(62))
        with self.env._bot_scope():
            result = await self.bot.services.write_as(actor, use_case, *arguments)
        await self.env.settle()
        return result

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
        with self.store.snapshot() as db:
            return db.execute(query, values).fetchall()

    def stored_text(self):
        """Every row of the database as one lower-case string, to search for traces in."""
        with self.store.snapshot() as db:
            tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            rows = [db.execute(f"SELECT * FROM {table}").fetchall() for (table,) in tables]
        return repr(rows).lower()

    def _lexicon_for(self, language):
        return self.lexicon if language.is_english else shipped_words(language)

    def _choose(self, pool):
        return self._drawn.pop(0) if self._drawn else self._random.choice(pool)

    async def _new_bot(self):
        database = await self._stack.enter_async_context(self.store.open())
        clock = Clock(self.now, Alarms(lambda: self.env).sleep)
        services = Services(database, self._lexicon_for, clock, self._choose)
        self.bot = WordCode(
            services, SolverQueue(services), Metrics(), shard_count=1, **self.options
        )
        self._stack.callback(self.bot.solver.close)
        return self.bot


@asynccontextmanager
async def open_world(store, letter_tiles=False, read_messages=False):
    """`store` may also be the path of a SQLite file."""
    store = SqliteStore(store) if isinstance(store, Path) else store
    async with AsyncExitStack() as stack:
        world = World(store, stack, {"letter_tiles": letter_tiles, "read_messages": read_messages})
        await world.start()
        yield world
