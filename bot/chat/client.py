"""The Discord client. It holds what the cogs share, and passes requests to the dispatcher."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable, Collection
from typing import Any

import aiohttp
import discord
from discord import InteractionType, app_commands
from discord.ext import commands

from bot.chat.challenges.card_publisher import CardPublisher
from bot.chat.channels.channel_publisher import ChannelBoardPublisher
from bot.chat.channels.recovery import ChannelRecovery
from bot.chat.daily.recap_publisher import RecapChannelPublisher
from bot.chat.delivery.command_publisher import CommandPublisher
from bot.chat.delivery.deadlines import add_deadlines
from bot.chat.delivery.failures import log_and_continue, log_failure
from bot.chat.delivery.feedback import Feedback
from bot.chat.delivery.gate import Priority, Purpose, RequestGate, for_purpose
from bot.chat.delivery.old_boards import OldBoardDeleter
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.permissions import PERMISSIONS
from bot.chat.delivery.public_replies import prevent_blind_repeat
from bot.chat.delivery.sender import Sender
from bot.chat.delivery.tile_publisher import TilePublisher
from bot.chat.dispatch.command_translator import CommandTranslator
from bot.chat.dispatch.dispatcher import Dispatcher
from bot.chat.dispatch.locales import Locales
from bot.chat.dispatch.served_servers import ServedServers
from bot.chat.dispatch.server_cache import ServerCache
from bot.chat.help.help import Commands
from bot.chat.lists.homework_publisher import HomeworkPublisher
from bot.chat.matches.card_publisher import MatchCardPublisher
from bot.chat.matches.round_publisher import RoundPublisher
from bot.chat.page.links import Page, PageLinks
from bot.chat.play.board_drawer import BoardDrawer
from bot.chat.play.board_publisher import BoardPublisher
from bot.chat.scores.champion_roles import ChampionRolePublisher
from bot.chat.scores.departed_members import DepartedMembers
from bot.chat.subscriptions import Subscriptions
from bot.metrics import Metrics
from bot.services.hints.solver_queue import SolverQueue
from bot.services.runner import Services
from bot.tasks import BackgroundTasks

COGS = (
    "cogs.play",
    "cogs.variants",
    "cogs.keypad",
    "cogs.challenges",
    "cogs.races",
    "cogs.matches",
    "cogs.moderation",
    "cogs.daily",
    "cogs.solver",
    "cogs.solve",
    "cogs.scores",
    "cogs.leaderboards",
    "cogs.direct_messages",
    "cogs.typed_guesses",
    "cogs.wordle_results",
    "cogs.settings",
    "cogs.server",
    "cogs.lists",
    "cogs.privacy",
    "cogs.web",
    "cogs.help",
    "cogs.membership",
    "cogs.welcome",
    "cogs.recovery",
    "cogs.upkeep",
)


LAST_MESSAGES_WAIT = 2
"""The seconds that waiting messages get at shutdown."""

log = logging.getLogger(__name__)


class CommandTree(app_commands.CommandTree["WordCode"]):
    async def interaction_check(self, interaction: discord.Interaction["WordCode"], /) -> bool:
        if interaction.type is InteractionType.autocomplete:
            return await self.client.dispatcher.begin_completion(interaction)
        name = interaction.command.qualified_name if interaction.command else "unknown"
        return await self.client.dispatcher.begin_request(interaction, name)

    async def on_error(
        self, interaction: discord.Interaction["WordCode"], error: app_commands.AppCommandError, /
    ) -> None:
        if interaction.type is not InteractionType.autocomplete:
            await self.client.dispatcher.handle_error(interaction, error)


class WordCode(commands.AutoShardedBot):
    def __init__(
        self,
        services: Services,
        solver: SolverQueue,
        metrics: Metrics,
        *,
        letter_tiles: bool,
        read_messages: bool,
        shard_count: int | None = None,
        only_servers: Collection[int] | None = None,
        page: Page | None = None,
    ) -> None:
        shards = services.coordinator.shards
        self.gate = RequestGate(shards.fraction)
        self.http_hooks = aiohttp.TraceConfig()
        self.http_hooks.on_request_start.append(self.gate.before_request)
        add_deadlines(self.http_hooks)
        self.http_hooks.on_request_end.append(prevent_blind_repeat)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=CommandTree,
            intents=discord.Intents(guilds=True, messages=True, message_content=read_messages),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            max_messages=None,
            http_trace=self.http_hooks,
        )
        self.shard_count = shards.count or shard_count  # type: ignore[assignment]
        self.shard_ids = None if shards.ids is None else list(shards.ids)
        self.identify_buckets = 1
        """How many shards Discord lets this bot identify at once."""
        self.message_handlers: list[Callable[[discord.Message], Awaitable[None]]] = []
        """Each of these is given every message that is not the bot's own, one after another."""
        self.running_listeners = BackgroundTasks()
        self.services = services
        self.metrics = metrics
        self.sender = Sender(self, services)
        self.served = ServedServers(only_servers)
        self.outbox = Outbox(services.clock, self.served)
        self.slash_commands = CommandPublisher(self, services.coordinator, self.sender, self.outbox)
        self.old_boards = OldBoardDeleter(self, services, self.sender, self.outbox)
        self.feedback = Feedback(self.gate, self.sender, self.outbox, self.old_boards)
        self.servers = ServerCache(services)
        self.locales = Locales(self, services, self.servers)
        self.dispatcher = Dispatcher(
            services,
            self.metrics,
            self.sender,
            self.feedback,
            self.servers,
            self.locales,
            self.served,
        )
        self.solver = solver
        self.links = PageLinks(page)
        self.departed = DepartedMembers(self, services)
        self.tiles = TilePublisher(
            self, services.coordinator, self.sender, self.outbox, enabled=letter_tiles
        )
        self.cards = CardPublisher(
            self, services, self.sender, self.outbox, self.solver, self.locales, self.links
        )
        self.homework_cards = HomeworkPublisher(
            self, services, self.sender, self.outbox, self.locales
        )
        self.drawer = BoardDrawer(self.tiles, reads_chat=read_messages)
        self.match_cards = MatchCardPublisher(
            self, services, self.sender, self.outbox, self.locales, self.links
        )
        self.match_rounds = RoundPublisher(
            services, self.outbox, self.dispatcher.follow_ups, self.drawer, self.links
        )
        self.channel_boards = ChannelBoardPublisher(
            self, services, self.sender, self.outbox, self.drawer, self.old_boards, self.locales
        )
        self.champion_roles = ChampionRolePublisher(self, services, self.sender, self.outbox)
        self.recap_channels = RecapChannelPublisher(
            self,
            services,
            self.sender,
            self.outbox,
            self.old_boards,
            self.champion_roles,
            self.departed,
            self.locales,
        )
        self.boards = BoardPublisher(
            self.drawer, self.cards, self.old_boards, self.channel_boards, self.links
        )
        self.recovery = ChannelRecovery(
            self,
            services,
            self.sender,
            self.outbox,
            self.old_boards,
            self.channel_boards,
            self.cards,
            self.match_cards,
        )
        self._subscriptions = Subscriptions(self)

    def commands_for_help(self) -> Commands:
        """`/web` is always registered, but it leads nowhere while the page is off."""
        listed = self.slash_commands.listed
        return {name: line for name, line in listed.items() if name != "web" or self.links.is_on}

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.load_extension(cog)
        await self.tree.set_translator(CommandTranslator())
        await self.slash_commands.update()
        assert self.user and self.application and self.application_id
        self.links.note_application(self.user, self.application)
        invite = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
        log.info("Invite the bot with %s", invite)
        if self.intents.message_content:
            log.info("Message Content is on, so a word typed in a game channel is a guess")
        else:
            log.info(
                "Message Content is off, so a word typed in a game channel does nothing unless it "
                "replies to the board or mentions the bot. `wordcode check` says how to turn it on"
            )

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Discord's limit on identifies is for the whole bot, so its processes take turns."""
        if self.shard_ids is not None:
            with log_and_continue("Taking a turn to identify"):
                bucket = (shard_id or 0) % self.identify_buckets
                await asyncio.sleep(await self.services.coordinator.reserve_identify(bucket))
                return
        await super().before_identify_hook(shard_id, initial=initial)

    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    async def close(self) -> None:
        await self._subscriptions.close()
        await self.outbox.close(LAST_MESSAGES_WAIT)
        await self.running_listeners.close()
        await self.departed.close()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # Slash commands arrive here too, but the command tree handles those.
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await self.dispatcher.handle_component(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        """This replaces discord.py's search for prefix commands, since the bot has none."""
        purpose = _purpose_of_event(message)
        if purpose.server_id not in self.served:
            return
        if not message.flags.ephemeral:
            self.boards.last_messages.note(message.channel.id, message.id)
        if message.author != self.user:
            with for_purpose(purpose):
                for handler in self.message_handlers:
                    await handler(message)
        else:
            self.recovery.note_own_message(message)

    async def on_error(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if (error := sys.exception()) is not None:
            with for_purpose(_purpose_of_event(args[0] if args else None)):
                log_failure(event, error)


def _purpose_of_event(subject: object) -> Purpose:
    """An event is about a server, or about something that holds its server or that server's id."""

    def id_of(name: str) -> int | None:
        held = getattr(subject, name, None)
        return getattr(held, "id", None) or getattr(subject, f"{name}_id", None)

    server_id = subject.id if isinstance(subject, discord.Guild) else id_of("guild")
    return Purpose("Handling an event", Priority.CARD, server_id, id_of("channel"))
