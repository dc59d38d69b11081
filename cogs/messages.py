"""Ordinary messages: words in a DM, and Wordle results anywhere."""

import discord
from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import Feature
from bot.game.errors import Refusal
from bot.game.pasted import NotAResult
from bot.services import reports, setting
from bot.services.setting import Offer
from bot.storage.challenges import Challenge
from bot.ui.call import Call
from bot.ui.desk import call_of
from bot.ui.outages import survived
from bot.ui.posts import may_hold_results, post_of
from bot.ui.screens import reports as report_screens
from bot.ui.screens import setting as setting_screens


class Messages(Feature):
    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Record result", callback=self.record_from_menu)
        self.bot.tree.add_command(menu)

    @Feature.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.is_system() or message.author == self.bot.user:
            return
        if message.guild is None:
            if not message.author.bot:
                handler = self.record if may_hold_results(message) else self.hear
                await self.bot.desk.attend(message, handler)
        elif may_hold_results(message):
            if not message.author.bot and message.guild.me.id in message.raw_mentions:
                await self.bot.desk.attend(message, self.record)
            elif self.bot.intents.message_content:
                with survived("Recording a posted result"):
                    await self.record_unasked(message, message.guild.id)

    async def hear(self, call: Call, message: discord.Message) -> None:
        heard = await call.act(setting.hear, message.content)
        if isinstance(heard, Challenge):
            await self.bot.cards.announce(call, heard)
        elif isinstance(heard, Offer):
            await call.tell(setting_screens.offer(heard))
        else:
            await self.bot.boards.show_or_ask(call, heard)

    async def record_from_menu(self, interaction: Interaction, message: discord.Message) -> None:
        await self.record(call_of(interaction), message)

    async def record(self, call: Call, message: discord.Message) -> None:
        await call.tell(report_screens.recorded(await call.act(reports.record, post_of(message))))

    async def record_unasked(self, message: discord.Message, server_id: int) -> None:
        services = self.bot.services
        if not await services.read(reports.reads_results, server_id, message.channel.id):
            return
        try:
            report = await services.write(reports.record_seen, server_id, post_of(message))
        except NotAResult:
            return
        except Refusal:
            taken = False
        else:
            taken = any(each.agrees for each in report.recorded)
        await message.add_reaction("✅" if taken else "⚠️")


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Messages(bot))
