"""Recording Wordle results from the message menu, DMs, mentions and results channels."""

import discord
from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import Feature
from bot.game.errors import Refusal
from bot.game.pasted import NotAResult
from bot.services.scores import wordle_results
from bot.ui.dispatch.dispatcher import request_of
from bot.ui.dispatch.request import Request
from bot.ui.failures import log_and_continue
from bot.ui.screens import wordle_results as report_screens
from bot.ui.wordle_posts import may_hold_results, post_of


class WordleResults(Feature):
    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Record result", callback=self.record_from_menu)
        self.bot.tree.add_command(menu)

    @Feature.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.is_system() or message.author == self.bot.user:
            return
        if message.guild is None:
            if not message.author.bot and may_hold_results(message):
                await self.bot.dispatcher.handle_message(message, self.record)
        elif may_hold_results(message):
            if not message.author.bot and message.guild.me.id in message.raw_mentions:
                await self.bot.dispatcher.handle_message(message, self.record)
            elif self.bot.intents.message_content:
                with log_and_continue("Recording a posted result"):
                    await self.record_in_results_channel(message, message.guild.id)

    async def record_from_menu(self, interaction: Interaction, message: discord.Message) -> None:
        await self.record(request_of(interaction), message)

    async def record(self, request: Request, message: discord.Message) -> None:
        await request.reply_privately(
            report_screens.recorded(await request.write(wordle_results.record, post_of(message)))
        )

    async def record_in_results_channel(self, message: discord.Message, server_id: int) -> None:
        services = self.bot.services
        if not await services.read(
            wordle_results.is_results_channel, server_id, message.channel.id
        ):
            return
        try:
            report = await services.write(
                wordle_results.record_unprompted, server_id, post_of(message)
            )
        except NotAResult:
            return
        except Refusal:
            taken = False
        else:
            taken = any(each.agrees for each in report.recorded)
        await message.add_reaction("✅" if taken else "⚠️")


async def setup(bot: WordCode) -> None:
    await bot.add_cog(WordleResults(bot))
