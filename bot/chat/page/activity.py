"""What the Activity asks of Discord: whose code it holds, and who is in an instance and where."""

import logging
from typing import NamedTuple

import discord
from discord.http import Route

from bot.chat.client import WordCode
from bot.chat.delivery.gate import Priority, Purpose
from bot.chat.delivery.permissions import POST_EMBEDS, missing_permissions
from bot.chat.dispatch.served_servers import UNLISTED_NOTICE
from bot.chat.page.access import GONE, PageAccess, find_channel, find_server
from bot.chat.page.oauth import CodeRefused, OAuth, SecretRefused
from bot.game.errors import Refusal
from bot.model.players import Person
from bot.services.context import Place

SIGNING_IN = Purpose("Signing in to the Activity", Priority.CARD)
FINDING_PLAYERS = Purpose("Finding an Activity's players", Priority.CARD)

log = logging.getLogger(__name__)


class Instance(NamedTuple):
    user_ids: frozenset[int] = frozenset()
    channel_id: int | None = None
    server_id: int | None = None


class ActivityAccess:
    def __init__(self, page: PageAccess, client_secret: str) -> None:
        self._page = page
        self._oauth = OAuth(client_secret)
        self._has_warned = False

    def application_id(self) -> int | None:
        return self._page.bot.application_id if self._page.bot else None

    async def identify(self, code: str, instance: str) -> tuple[Person, Place, str]:
        async with self._page.asking(SIGNING_IN) as bot:
            # The code is tried first, so that a stranger spends none of the bot's own requests.
            person, access_token = await self._redeem(bot, code)
            found = await _fetch_instance(bot, instance)
            if person.id not in found.user_ids:
                raise Refusal("Discord doesn't list you in this Activity. Launch it again.")
            return *await _person_and_place(bot, person, found), access_token

    async def present_in(self, instance: str) -> frozenset[int]:
        async with self._page.asking(FINDING_PLAYERS) as bot:
            return (await _fetch_instance(bot, instance)).user_ids

    async def _redeem(self, bot: WordCode, code: str) -> tuple[Person, str]:
        assert bot.application_id is not None, "A bot that is ready has logged in."
        try:
            access_token = await self._oauth.exchange(bot.application_id, code)
            user = await self._oauth.user_of(access_token)
        except CodeRefused:
            raise Refusal("Discord refused that sign-in.") from None
        except SecretRefused:
            if not self._has_warned:
                self._has_warned = True
                log.warning("Discord refused DISCORD_CLIENT_SECRET, so the Activity cannot sign in")
            raise Refusal(
                "Whoever runs this bot has not finished setting up its Activity."
            ) from None
        name = user.get("global_name") or user["username"]
        return Person(int(user["id"]), name, name), access_token


async def _fetch_instance(bot: WordCode, instance: str) -> Instance:
    """An instance that has ended, or never was, has nobody in it."""
    path = "/applications/{application_id}/activity-instances/{instance}"
    try:
        found = await bot.http.request(
            Route("GET", path, application_id=bot.application_id, instance=instance)
        )
    except discord.HTTPException as error:
        if error.status not in (400, 404):
            raise
        return Instance()
    channel_id, server_id = (found["location"].get(name) for name in ("channel_id", "guild_id"))
    return Instance(
        frozenset(map(int, found["users"])),
        int(channel_id) if channel_id else None,
        int(server_id) if server_id else None,
    )


async def _person_and_place(bot: WordCode, person: Person, found: Instance) -> tuple[Person, Place]:
    """Return the player and the place as a command in the instance's channel would have them."""
    if found.server_id not in bot.served:
        raise Refusal(UNLISTED_NOTICE)
    guild = await find_server(bot, found.server_id) if found.server_id else None
    if guild is None or found.channel_id is None:
        return person, Place(found.channel_id, reachable=False)
    try:
        member = await guild.fetch_member(person.id)
    except GONE:
        # Discord lets a voice channel have guests who are not members of its server.
        return person, Place()
    place = Place(
        found.channel_id, guild.id, reachable=await _can_post(bot, guild, found.channel_id)
    )
    return Person(person.id, person.name, member.display_name), place


async def _can_post(bot: WordCode, guild: discord.Guild, channel_id: int) -> bool:
    assert bot.user is not None
    try:
        me = guild.get_member(bot.user.id) or await guild.fetch_member(bot.user.id)
        channel = await find_channel(guild, channel_id)
        governing = channel
        if isinstance(channel, discord.Thread):
            governing = await find_channel(guild, channel.parent_id)
    except GONE:
        return False
    may = governing.permissions_for(me)
    return not missing_permissions(channel, POST_EMBEDS, may)
