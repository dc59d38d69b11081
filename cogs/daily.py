"""The daily puzzle."""

from discord import Interaction, app_commands

from bot.chat.client import WordCode
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.request import Request
from bot.chat.feature import HARD_HELP, LANGUAGE_CHOICES, Feature, LanguageCode, handles
from bot.game.language import ENGLISH
from bot.game.messages import Message
from bot.services.daily import dailies

_HARD_MODE_IS_FIXED = Message("Hard mode can be turned on or off only before your first guess.")


class Daily(Feature):
    @app_commands.command(
        name="daily", description="Play today's word. Everyone gets the same one."
    )
    @app_commands.describe(
        hard=HARD_HELP,
        number="The number of a past daily, which gives no points and no streak",
        language="Each language has its own daily (usually this server's, or else yours)",
    )
    @app_commands.choices(language=LANGUAGE_CHOICES)
    async def begin(
        self,
        interaction: Interaction,
        *,
        hard: bool | None = None,
        number: int | None = None,
        language: str | None = None,
    ) -> None:
        request = request_of(interaction)
        board = await request.write(dailies.begin, number, language, hard=hard)
        too_late = board.open and hard not in (None, board.rules.hard)
        await self.bot.boards.show(request, board, _HARD_MODE_IS_FIXED if too_late else None)

    @handles(Action.DAILY)
    async def begin_todays(self, request: Request, code: LanguageCode | None = None) -> None:
        await self.bot.boards.show(request, await request.write(dailies.begin, None, code))

    @handles(Action.PAST_DAILY)
    async def begin_another(self, request: Request, code: LanguageCode = ENGLISH.code) -> None:
        await self.bot.boards.show(request, await request.write(dailies.begin_another, code))


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Daily(bot))
