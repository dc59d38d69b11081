"""Summaries, figures and leaderboards."""

import asyncio

import discord
from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import Feature, choices_of, handles, needs_a_server
from bot.game.days import Period
from bot.services import scores, sharing
from bot.storage.credits import Ladder
from bot.ui.actions import Action
from bot.ui.art.stats import draw_stats
from bot.ui.call import Call
from bot.ui.desk import call_of
from bot.ui.outages import DISCORD_FAILURES
from bot.ui.screens import board as board_screens
from bot.ui.screens import scores as screens


class Scores(Feature):
    @app_commands.command(description="Post the emoji summary of your last finished game")
    async def share(self, interaction: Interaction) -> None:
        await self.share_game(call_of(interaction), None)

    @handles(Action.SHARE)
    async def share_game(self, call: Call, game_id: int | None) -> None:
        board = await call.act(sharing.share, game_id)
        sharer = call.actor.person.nickname if game_id and not call.actor.place.dm else None
        try:
            await call.post(board_screens.shared_summary(board, sharer))
        except DISCORD_FAILURES:
            await call.services.write(sharing.unshare, call.actor, board.id)
            call.saved = False
            raise

    @app_commands.command(description="Games played and won, points and streaks")
    @app_commands.describe(player="Someone else's, in place of your own")
    async def stats(
        self, interaction: Interaction, player: discord.User | discord.Member | None = None
    ) -> None:
        call, player = call_of(interaction), player or interaction.user
        found = await call.ask(scores.stats, player.id)
        picture = await asyncio.to_thread(draw_stats, found)
        await call.post(screens.stats(player.display_name, found, picture))

    @app_commands.command(description="Who leads in this server")
    @app_commands.describe(board="Usually games", period="Usually all time")
    @app_commands.choices(board=choices_of(Ladder), period=choices_of(Period))
    @needs_a_server
    async def leaderboard(
        self,
        interaction: Interaction,
        board: str = Ladder.GAMES.value,
        period: str = Period.ALL.value,
    ) -> None:
        call = call_of(interaction)
        table = await call.ask(scores.leaderboard, Ladder(board), Period(period), 0)
        await call.post(screens.leaderboard(table))

    @handles(Action.LEADERBOARD)
    async def turn_page(self, call: Call, board: str, period: str, page: int) -> None:
        table = await call.ask(scores.leaderboard, Ladder(board), Period(period), page)
        await call.replace(screens.leaderboard(table))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Scores(bot))
