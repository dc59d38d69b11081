"""The daily puzzle."""

from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import HARD_HELP, Feature, handles
from bot.services import daily
from bot.ui.actions import Action
from bot.ui.call import Call
from bot.ui.desk import call_of


class Daily(Feature):
    @app_commands.command(name="daily", description="Today's word: the same for all, one try each")
    @app_commands.describe(hard=HARD_HELP, number="A past daily, for no points and no streak")
    async def begin(
        self, interaction: Interaction, hard: bool = False, number: int | None = None
    ) -> None:
        call = call_of(interaction)
        await self.bot.boards.show(call, await call.act(daily.begin, hard, number))

    @handles(Action.DAILY)
    async def begin_todays(self, call: Call) -> None:
        await self.bot.boards.show(call, await call.act(daily.begin, False, None))

    @handles(Action.PAST_DAILY)
    async def begin_another(self, call: Call) -> None:
        await self.bot.boards.show(call, await call.act(daily.begin_another))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Daily(bot))
