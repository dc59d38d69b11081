"""Commands for those who manage a server. A group belongs to one cog, so this joins the parts."""

from bot.chat.client import WordCode
from cogs.server.bans import BanCommands
from cogs.server.blocked_words import BlockedWordCommands
from cogs.server.channels import ChannelCommand
from cogs.server.check import CheckCommand
from cogs.server.scores import ScoreCommands
from cogs.server.settings import SettingsCommand


class Server(
    SettingsCommand, CheckCommand, ChannelCommand, BlockedWordCommands, BanCommands, ScoreCommands
):
    pass


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Server(bot))
