"""The commands of `/list`. A group belongs to one cog, so this joins the parts."""

from bot.chat.client import WordCode
from cogs.lists.homework import HomeworkCommands
from cogs.lists.words import WordCommands


class WordLists(WordCommands, HomeworkCommands):
    pass


async def setup(bot: WordCode) -> None:
    await bot.add_cog(WordLists(bot))
