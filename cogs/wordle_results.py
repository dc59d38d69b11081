"""Recording Wordle results from the message menu, DMs, mentions and results channels."""

import discord
from discord import Interaction, app_commands

from bot.chat.client import WordCode
from bot.chat.delivery.failures import log_and_continue
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.request import Request
from bot.chat.feature import Feature
from bot.chat.scores import wordle_results as report_screens
from bot.chat.scores.wordle_posts import ids_of, may_hold_results, post_of
from bot.game.errors import Refusal
from bot.game.pasted import NotAResult
from bot.locales.translation import using_locale
from bot.services import upkeep
from bot.services.context import Place
from bot.services.scores import wordle_results


class WordleResults(Feature):
    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Record result", callback=self.record_from_menu)
        self.bot.tree.add_command(menu)
        self.bot.message_handlers.append(self.on_message)

    async def on_message(self, message: discord.Message) -> None:
        await self.look_for_results(message, edited=False)

    @Feature.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        # Discord also sends this event when it adds a link's preview, which changes no text.
        if event.message.edited_at is not None or event.message.author.bot:
            await self.look_for_results(event.message, edited=True)

    @Feature.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.bot.services.write(upkeep.channel_deleted, event.guild_id, event.thread_id)

    async def look_for_results(self, message: discord.Message, *, edited: bool) -> None:
        if message.is_system() or message.author == self.bot.user or not may_hold_results(message):
            return
        server = message.guild
        asked = not message.author.bot and (server is None or server.me.id in message.raw_mentions)
        place = Place(message.channel.id, server.id if server else None)
        if asked and not await self.bot.servers.quiet_notice(place):
            await self.bot.dispatcher.handle_message(message, self.record)
        elif server is not None and (asked or await self.is_in_results_channel(message, server.id)):
            with log_and_continue("Recording a posted result"):
                await self.record_with_reaction(message, server.id, edited=edited)

    async def record_from_menu(self, interaction: Interaction, message: discord.Message) -> None:
        await self.record(request_of(interaction), message)

    async def record(self, request: Request, message: discord.Message) -> None:
        await request.reply_privately(
            report_screens.recorded(await request.write(wordle_results.record, post_of(message)))
        )

    async def is_in_results_channel(self, message: discord.Message, server_id: int) -> bool:
        return self.bot.intents.message_content and await self.bot.services.read(
            wordle_results.is_results_channel, server_id, ids_of(message.channel)
        )

    async def record_with_reaction(
        self, message: discord.Message, server_id: int, *, edited: bool
    ) -> None:
        services = self.bot.services
        try:
            report = await services.write(
                wordle_results.record_unprompted, server_id, post_of(message)
            )
        except NotAResult:
            return
        except Refusal:
            report = wordle_results.Report(())
        await self.react(message, report, edited=edited)
        # A reaction cannot say who was skipped, or that a reset keeps a result off the board.
        reset = any(each.unranked is wordle_results.Unranked.RESET for each in report.recorded)
        if (report.unlinked or reset) and not edited:
            with using_locale(await self.bot.locales.of_server(server_id)):
                await self.bot.permissions.post(message.channel, report_screens.recorded(report))

    async def react(
        self, message: discord.Message, report: wordle_results.Report, *, edited: bool
    ) -> None:
        taken = any(each.agrees for each in report.recorded)
        for emoji, applies in (("✅", taken), ("⚠️", not taken or bool(report.unlinked))):
            if applies:
                await self.bot.permissions.react(message, emoji)
            elif edited:
                await self.bot.permissions.remove_reaction(message, emoji)


async def setup(bot: WordCode) -> None:
    await bot.add_cog(WordleResults(bot))
