"""A player's own settings."""

from discord import Interaction, app_commands

from bot.client import WordCode
from bot.feature import Feature, ShortText, choices_of, complete_zone
from bot.services.accounts import preferences
from bot.ui.dispatch.dispatcher import request_of
from bot.ui.renderers.theme import Theme
from bot.ui.screens import settings as screens


class Settings(Feature):
    @app_commands.command(description="See or change your theme, time zone and challenges")
    @app_commands.describe(
        theme="High contrast uses orange and blue. Text suits a screen reader.",
        timezone="Your daily changes at midnight in this zone. A later change takes 24 hours.",
        challenges="Whether others may challenge you",
    )
    @app_commands.choices(theme=choices_of(Theme))
    @app_commands.autocomplete(timezone=complete_zone)
    async def settings(
        self,
        interaction: Interaction,
        theme: str | None = None,
        timezone: ShortText | None = None,
        challenges: bool | None = None,
    ) -> None:
        request = request_of(interaction)
        await request.reply_privately(
            screens.personal(await request.write(preferences.change, theme, timezone, challenges))
        )


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Settings(bot))
