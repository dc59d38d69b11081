"""Which servers the bot serves, and what it tells a player anywhere else."""

import logging
from collections.abc import Collection

import discord
from cachetools import LRUCache

from bot.chat.delivery.permissions import PERMISSIONS
from bot.game.messages import Message
from bot.locales.translation import gettext

SERVERS_REMEMBERED = 10_000
UNLISTED_NOTICE = Message(
    "This bot's operator has kept it to certain servers, and this is not one of them. "
    "Nothing has been deleted, and you can still play in a DM with me."
)

log = logging.getLogger(__name__)


class ServedServers:
    def __init__(self, listed: Collection[int] | None = None) -> None:
        self.listed = listed
        """The ids in WORDCODE_SERVERS, or None if the bot serves every server."""
        self._logged: LRUCache[int, bool] = LRUCache(SERVERS_REMEMBERED)

    def __contains__(self, server_id: object) -> bool:
        """None stands for a DM or a group DM, and those are always served."""
        return self.listed is None or server_id is None or server_id in self.listed

    def log_once(self, server_id: int) -> None:
        if server_id not in self._logged:
            self._logged[server_id] = True
            log.warning(
                "Server %d is not in WORDCODE_SERVERS, so the bot refuses its commands and posts "
                "nothing there. Its data is kept.",
                server_id,
            )


def lacks_the_bot(interaction: discord.Interaction) -> bool:
    """Whether a server has added the commands alone.

    Discord lists each server that has the bot when a shard connects, even during an outage.
    """
    server_id = interaction.guild_id or 0
    return interaction.is_guild_integration() and interaction.client.get_guild(server_id) is None


def invitation(interaction: discord.Interaction) -> str:
    link = discord.utils.oauth_url(
        interaction.application_id,
        permissions=PERMISSIONS,
        guild=discord.Object(interaction.guild_id or 0),
    )
    return gettext(
        "This server added my commands without adding me, so I can't run games here yet. "
        "Someone with Manage Server can add me with [this invite link](<{link}>).",
        link=link,
    )
