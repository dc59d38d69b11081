"""A player's own settings."""

from discord import Interaction, app_commands

from bot.chat.accounts import language_offer, zone_menu
from bot.chat.accounts import languages as language_screens
from bot.chat.accounts import settings as screens
from bot.chat.client import WordCode
from bot.chat.daily import daily_results as daily_screens
from bot.chat.daily import reminders as reminder_screens
from bot.chat.dispatch.actions import Action
from bot.chat.dispatch.dispatcher import request_of
from bot.chat.dispatch.interaction_request import InteractionRequest
from bot.chat.dispatch.request import Request
from bot.chat.drawing.renderers.theme import Theme
from bot.chat.feature import (
    LANGUAGE_CHOICES,
    Feature,
    LanguageCode,
    ShortText,
    choices_of,
    complete_zone,
    handles,
)
from bot.game.hours import OFF, complete_hour
from bot.locales.translation import pgettext
from bot.locales.typed_terms import hour_in_english
from bot.services.accounts import language_offers, preferences
from bot.services.accounts.preferences import Changes
from bot.services.daily import reminders


async def complete_reminder(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    names, hours = {OFF: pgettext("reminder", "off")}, complete_hour(hour_in_english(text))
    return [app_commands.Choice(name=names.get(each, each), value=each) for each in hours]


class Settings(Feature):
    @app_commands.command(description="See or change your theme, time zone, reminder and more")
    @app_commands.describe(
        theme="High contrast uses orange and blue. Text suits a screen reader.",
        timezone="Your daily changes at midnight in this zone. A later change takes 24 hours.",
        challenges="Whether others may challenge you",
        reminder="The hour of a DM that reminds you of an unplayed daily, or off",
        language="The language of your words, in DMs and in servers that have not chosen one",
        grid="Whether your servers see your daily grid, without its letters",
    )
    @app_commands.choices(theme=choices_of(Theme), language=LANGUAGE_CHOICES)
    @app_commands.autocomplete(timezone=complete_zone, reminder=complete_reminder)
    async def settings(
        self,
        interaction: Interaction,
        *,
        theme: str | None = None,
        timezone: ShortText | None = None,
        challenges: bool | None = None,
        reminder: ShortText | None = None,
        language: str | None = None,
        grid: bool | None = None,
    ) -> None:
        request = request_of(interaction)
        hour = reminder and hour_in_english(reminder)
        changes = Changes(theme, timezone, challenges, hour, grid, language)
        await request.reply_privately(
            screens.personal(await request.write(preferences.change, changes))
        )

    @handles(Action.SHOW_GRID)
    async def show_grid(self, request: Request, *, on: bool) -> None:
        await request.write(preferences.change, Changes(show_grid=on))
        await request.edit_or_reply_privately(daily_screens.grid_choice(shown=on))

    @handles(Action.USE_LANGUAGE)
    async def use_language(self, request: Request, code: LanguageCode) -> None:
        await request.write(preferences.change, Changes(language=code))
        await request.reply_privately(language_screens.chosen_by_player(code))

    @handles(Action.ACCEPT_LANGUAGE)
    async def accept_language(self, request: Request, code: LanguageCode) -> None:
        await request.write(language_offers.accept, code)
        await request.edit_or_reply_privately(language_offer.accepted(code))

    @handles(Action.USE_ZONE)
    async def use_zone(self, request: InteractionRequest, zone: str) -> None:
        if zone == zone_menu.ELSEWHERE:
            await request.open_form(zone_menu.form(Action.USE_ZONE_FORM))
        else:
            await self.use_typed_zone(request, zone)

    @handles(Action.USE_ZONE_FORM)
    async def use_typed_zone(self, request: Request, text: str) -> None:
        chosen = await request.write(preferences.choose_zone, text)
        await request.reply_privately(zone_menu.chosen_by_player(chosen))

    @handles(Action.STOP_REMINDERS)
    async def stop_reminders(self, request: Request) -> None:
        await request.write(reminders.turn_off)
        await request.edit_or_reply_privately(reminder_screens.stopped())


async def setup(bot: WordCode) -> None:
    await bot.add_cog(Settings(bot))
