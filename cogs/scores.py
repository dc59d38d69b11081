"""Summaries, figures and leaderboards."""

import asyncio

import discord
from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import Feature, choices_of, handles, needs_a_server
from bot.game.days import Period
from bot.services.play import sharing
from bot.services.scores import leaderboards, stats
from bot.storage.queries.credits import LeaderboardKind
from bot.ui.art.stats import draw_stats
from bot.ui.departed_members import DepartedMembers
from bot.ui.dispatch.actions import Action
from bot.ui.dispatch.dispatcher import request_of
from bot.ui.dispatch.request import Request
from bot.ui.failures import DISCORD_FAILURES
from bot.ui.screens import scores as screens
from bot.ui.screens import summary as summaries


class Scores(Feature):
    async def cog_load(self) -> None:
        self.departed = DepartedMembers(self.bot)

    async def cog_unload(self) -> None:
        self.departed.close()

    @app_commands.command(description="Post the emoji summary of your last finished game")
    async def share(self, interaction: Interaction) -> None:
        await self.share_game(request_of(interaction), None)

    @handles(Action.SHARE)
    async def share_game(self, request: Request, game_id: int | None) -> None:
        board = await request.write(sharing.share, game_id)
        sharer = request.actor.person.nickname if game_id and not request.actor.place.dm else None
        try:
            await request.reply_publicly(summaries.shared_summary(board, sharer))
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
        picture = await asyncio.to_thread(draw_stats, found)
        await request.reply_publicly(screens.stats(player.display_name, found, picture))

    @app_commands.command(description="See who leads in this server")
    @app_commands.describe(
        board="Which leaderboard to show (usually games)",
        period="Which period to count (usually all time)",
    )
    @app_commands.choices(board=choices_of(LeaderboardKind), period=choices_of(Period))
    @needs_a_server
    async def leaderboard(
        self,
        interaction: Interaction,
        board: str = LeaderboardKind.GAMES.value,
        period: str = Period.ALL.value,
    ) -> None:
        request = request_of(interaction)
        table = await self._rank_members(request, LeaderboardKind(board), Period(period), 0)
        await request.reply_publicly(screens.leaderboard(table))

    @handles(Action.LEADERBOARD)
    async def turn_page(
        self, request: Request, kind: LeaderboardKind, period: Period, page: int
    ) -> None:
        table = await self._rank_members(request, kind, period, page)
        await request.edit_or_reply_privately(screens.leaderboard(table))

    async def _rank_members(
        self, request: Request, kind: LeaderboardKind, period: Period, page: int
    ) -> leaderboards.Leaderboard:
        """Read a page, and read it again if Discord says that someone has left or returned."""
        server_id = request.actor.place.server_id
        before = self.departed.known(server_id)
        table = await request.read(leaderboards.leaderboard, kind, period, page, before)
        await self.departed.look_up(server_id, table.to_look_up)
        if (after := self.departed.known(server_id)) == before:
            return table
        return await request.read(leaderboards.leaderboard, kind, period, page, after)


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Scores(bot))
