"""`/server block`, `/server unblock` and `/server blocked`."""

from discord import Interaction, app_commands

from bot.chat.accounts import blocked_words as screens
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.feature import ShortText
from bot.services.accounts import blocked_words
from cogs.server.group import ServerCommands, server

WORDS_HELP = "One word, or several with spaces or commas between them"


class BlockedWordCommands(ServerCommands):
    @server.command(description="Refuse words in this server's new games and clues")
    @app_commands.describe(word=WORDS_HELP)
    async def block(self, interaction: Interaction, word: ShortText) -> None:
        request = request_of(interaction)
        change = await request.write(blocked_words.block, word)
        await request.reply_privately(screens.blocked(change))

    @server.command(description="Allow blocked words again")
    @app_commands.describe(word=WORDS_HELP)
    async def unblock(self, interaction: Interaction, word: ShortText) -> None:
        request = request_of(interaction)
        change = await request.write(blocked_words.unblock, word)
        await request.reply_privately(screens.unblocked(change))

    @server.command(description="Show the words that this server has blocked")
    async def blocked(self, interaction: Interaction) -> None:
        request = request_of(interaction)
        await request.reply_privately(screens.listing(await request.read(blocked_words.blocked)))
