"""Summaries and figures."""

import asyncio

import discord
from discord import Interaction, app_commands

from bot.chat.client import WordCode
from bot.chat.delivery.failures import DISCORD_FAILURES
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.request import Request
from bot.chat.drawing.pictures.stats import draw_stats
from bot.chat.feature import Feature, handles
from bot.chat.scores import scores as screens
from bot.chat.scores import summary as summaries
from bot.locales.translation import using_locale
from bot.services.scores import sharing, stats


class Scores(Feature):
    @app_commands.command(
        description="Post the emoji summary of today's daily, or of your last finished game"
    )
    async def share(self, interaction: Interaction) -> None:
        await self.share_game(request_of(interaction), None)

    @handles(Action.SHARE)
    async def share_game(self, request: Request, game_id: int | None) -> None:
        board = await request.write(sharing.share, game_id)
        sharer = request.actor.person.nickname if game_id and not request.actor.place.dm else None
        with using_locale(await request.channel_locale()):
            reply = summaries.shared_summary(board, sharer)
        try:
            await request.reply_publicly(reply)
        except DISCORD_FAILURES:
            await request.services.write(sharing.unshare, request.actor, board.id)
            request.saved = False
            raise

    @app_commands.command(description="See games played and won, points and streaks")
    @app_commands.describe(player="Show this player's stats instead of yours")
    async def stats(
        self, interaction: Interaction, player: discord.User | discord.Member | None = None
    ) -> None:
        request, player = request_of(interaction), player or interaction.user
        found = await request.read(stats.player_stats, player.id)
        with using_locale(await request.channel_locale()):
            picture = await asyncio.to_thread(draw_stats, found)
            reply = screens.stats(player.display_name, found, picture)
        await request.reply_publicly(reply)


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Scores(bot))
