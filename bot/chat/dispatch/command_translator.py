"""Translating the commands' names, descriptions and choices when they are sent to Discord."""

from discord import Locale
from discord.app_commands import TranslationContextLocation as Location
from discord.app_commands import TranslationContextTypes, Translator, locale_str

from bot.locales.translation import ENGLISH, gettext, match_locale, pgettext, using_locale

CONTEXTS = {
    Location.command_name: "command name",
    Location.group_name: "command name",
    Location.parameter_name: "option name",
    Location.choice_name: "choice",
}
"""The catalogue's context for each kind of name. A description has none."""


class CommandTranslator(Translator):
    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        ours = match_locale(locale.value)
        if ours is None or ours == ENGLISH:
            return None
        with using_locale(ours):
            if language := string.extras.get("language"):
                text = gettext("{own_name} ({name})", own_name=language.own_name, name=language)
            elif kind := CONTEXTS.get(context.location):
                text = pgettext(kind, string.message)
            else:
                text = gettext(string.message)
        return None if text == string.message else text
