"""Recording Wordle results from the message menu, DMs, mentions and results channels."""

import discord
from discord import Interaction, app_commands

from bot.chat.client import WordCode
from bot.chat.delivery.failures import log_and_continue
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.request import MessageRequest, Request
from bot.chat.feature import Feature, listens
from bot.chat.scores import wordle_results as report_screens
from bot.chat.scores.missed_results import MissedResults
from bot.chat.scores.wordle_posts import ids_of, may_hold_results, post_of
from bot.game.errors import Refusal
from bot.game.pasted import NotAResult
from bot.locales.translation import using_locale
from bot.services.context import Place
from bot.services.scores import wordle_results


class WordleResults(Feature):
    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Record result", callback=self.record_from_menu)
        bot = self.bot
        bot.tree.add_command(menu)
        bot.message_handlers.append(self.on_message)
        self.missed = MissedResults(bot.services, bot.sender, bot.outbox, bot.feedback)

    @listens()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.bot.intents.message_content:
            self.missed.catch_up(guild)

    @listens("on_guild_remove", "on_guild_unavailable")
    async def on_guild_gone(self, guild: discord.Guild) -> None:
        self.missed.forget(guild)

    async def on_message(self, message: discord.Message) -> None:
        await self.look_for_results(message, edited=False)

    @listens()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.guild_id not in self.bot.served:
            return
        # Discord also sends this event when it adds a link's preview, which changes no text.
        if event.message.edited_at is not None or event.message.author.bot:
            await self.look_for_results(event.message, edited=True)

    async def look_for_results(self, message: discord.Message, *, edited: bool) -> None:
        if message.is_system() or message.author == self.bot.user or not may_hold_results(message):
            return
        server = message.guild
        asked = not message.author.bot and (server is None or server.me.id in message.raw_mentions)
        place = Place(message.channel.id, server.id if server else None)
        post = post_of(message, is_new=not edited)

        async def record(request: Request, _: discord.Message) -> None:
            report = await request.write(wordle_results.record_sent, post)
            await request.reply_privately(report_screens.recorded(report))

        if asked and not await self.bot.servers.quiet_notice(place):
            await self.bot.dispatcher.handle_message(message, record)
        elif server is not None:
            in_results_channel = await self.is_in_results_channel(message, server.id)
            if asked or in_results_channel:
                with (
                    log_and_continue("Recording a posted result"),
                    using_locale(await self.bot.locales.of_server(server.id)),
                ):
                    reason = await self.record_with_reaction(message, server.id, post)
                    if in_results_channel and not edited:
                        await self.missed.note_read(message)
                    if reason and in_results_channel:
                        await self.bot.feedback.notify(message, reason)

    async def record_from_menu(self, interaction: Interaction, message: discord.Message) -> None:
        request = request_of(interaction)
        report = await request.write(wordle_results.record, post_of(message))
        await request.reply_privately(report_screens.recorded(report))

    async def is_in_results_channel(self, message: discord.Message, server_id: int) -> bool:
        return self.bot.intents.message_content and await self.bot.services.read(
            wordle_results.is_results_channel, server_id, ids_of(message.channel)
        )

    async def record_with_reaction(
        self, message: discord.Message, server_id: int, post: wordle_results.Post
    ) -> str | None:
        """Return the reason why the result does not count, if its author should be told."""
        edited = not post.is_new
        try:
            report = await self.bot.services.write(
                wordle_results.record_unprompted, server_id, post
            )
        except (NotAResult, wordle_results.PlayerWasDeleted):
            # The channel is not told who has had their data deleted.
            return None
        except Refusal as refusal:
            await self.react(message, wordle_results.Report(()), edited=edited)
            return report_screens.refused(post, refusal)
        await self.react(message, report, edited=edited)
        if report.unlinked and not edited:
            request = MessageRequest(self.bot.services, message, self.bot.sender, self.bot.feedback)
            await request.reply_publicly(report_screens.recorded(report))
        if report.unlinked or (post.by_app and edited):
            return None
        return report_screens.why_not_counted(report)

    async def react(
        self, message: discord.Message, report: wordle_results.Report, *, edited: bool
    ) -> None:
        taken = any(each.agrees for each in report.recorded)
        for emoji, applies in (("✅", taken), ("⚠️", not taken or bool(report.unlinked))):
            if applies:
                await self.bot.feedback.react(message, emoji)
            elif edited:
                await self.bot.feedback.remove_reaction(message, emoji)


async def setup(bot: WordCode) -> None:
    await bot.add_cog(WordleResults(bot))
