"""A server's leaderboards."""

from discord import Interaction, app_commands

from bot.chat.client import WordCode
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.request import Request
from bot.chat.feature import Feature, choices_of, handles, needs_a_server
from bot.chat.scores import leaderboard as screens
from bot.game.days import Period
from bot.locales.translation import using_locale
from bot.model.scores import LeaderboardKind
from bot.services.scores import leaderboards


class Leaderboards(Feature):
    @app_commands.command(description="See who leads in this server")
    @app_commands.describe(
        board="Which leaderboard to show (usually this week's daily)",
        period="Which period to count (usually this week, or all time if you choose a board)",
    )
    @app_commands.choices(board=choices_of(LeaderboardKind), period=choices_of(Period))
    @needs_a_server
    async def leaderboard(
        self, interaction: Interaction, board: str | None = None, period: str | None = None
    ) -> None:
        request, kind = request_of(interaction), LeaderboardKind(board) if board else None
        table = await self._rank_members(request, kind, Period(period) if period else None, 0)
        with using_locale(await request.channel_locale()):
            reply = screens.leaderboard(table)
        await request.reply_publicly(reply)

    @handles(Action.LEADERBOARD)
    async def turn_page(
        self, request: Request, kind: LeaderboardKind, period: Period, page: int
    ) -> None:
        table = await self._rank_members(request, kind, period, page)
        await request.edit_or_reply_privately(screens.leaderboard(table))

    @handles(Action.OPEN_LEADERBOARD)
    async def open_period(self, request: Request, period: Period) -> None:
        table = await self._rank_members(request, None, period, 0)
        await request.reply_privately(screens.leaderboard(table))

    @handles(Action.CHOOSE_BOARD)
    async def choose_board(self, request: Request, period: Period, kind: LeaderboardKind) -> None:
        await self.turn_page(request, kind, period, 0)

    @handles(Action.CHOOSE_PERIOD)
    async def choose_period(self, request: Request, kind: LeaderboardKind, period: Period) -> None:
        await self.turn_page(request, kind, period, 0)

    async def _rank_members(
        self, request: Request, kind: LeaderboardKind | None, period: Period | None, page: int
    ) -> leaderboards.Leaderboard:
        """Read a page, and read it again if Discord says that someone has left or returned."""
        server_id, departed = request.actor.place.server_id, self.bot.departed
        before = departed.known(server_id)
        table = await request.read(leaderboards.leaderboard, kind, period, page, before)
        await departed.look_up(server_id, table.to_look_up)
        if (after := departed.known(server_id)) == before:
            return table
        return await request.read(leaderboards.leaderboard, kind, period, page, after)


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Leaderboards(bot))
