"""The daily puzzle."""

from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import HARD_HELP, Feature, handles
from bot.services.daily import dailies
from bot.ui.dispatch.actions import Action
from bot.ui.dispatch.dispatcher import request_of
from bot.ui.dispatch.request import Request


class Daily(Feature):
    @app_commands.command(
        name="daily", description="Play today's word. Everyone gets the same one."
    )
    @app_commands.describe(
        hard=HARD_HELP, number="The number of a past daily, which gives no points and no streak"
    )
    async def begin(
        self, interaction: Interaction, hard: bool = False, number: int | None = None
    ) -> None:
        request = request_of(interaction)
        await self.bot.boards.show(request, await request.write(dailies.begin, hard, number))

    @handles(Action.DAILY)
    async def begin_todays(self, request: Request) -> None:
        await self.bot.boards.show(request, await request.write(dailies.begin, False, None))

    @handles(Action.PAST_DAILY)
    async def begin_another(self, request: Request) -> None:
        await self.bot.boards.show(request, await request.write(dailies.begin_another))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Daily(bot))
