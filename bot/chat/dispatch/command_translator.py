"""Translating the commands' names, descriptions and choices when they are sent to Discord."""

from functools import cache

from discord import Locale
from discord.app_commands import TranslationContextLocation as Location
from discord.app_commands import TranslationContextTypes, Translator, locale_str

from bot.game.messages import N_
from bot.locales.catalogues import COMMAND_NAME, command_catalogue
from bot.locales.translation import ENGLISH, language_in_words, match_locale, using_locale

CONTEXTS = {
    Location.command_name: COMMAND_NAME,
    Location.group_name: COMMAND_NAME,
    Location.parameter_name: "option name",
    Location.choice_name: "choice",
}
"""The catalogue's context for each kind of name. A description has none."""


_LANGUAGE = N_("{own_name} ({name})")


class CommandTranslator(Translator):
    def __init__(self) -> None:
        self._catalogue = cache(command_catalogue)

    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        ours = match_locale(locale.value)
        if ours is None or ours == ENGLISH:
            return None
        texts = self._catalogue(ours)
        if language := string.extras.get("language"):
            with using_locale(ours):
                name = language_in_words(language)
            text = texts.gettext(_LANGUAGE).format(own_name=language.own_name, name=name)
        elif kind := CONTEXTS.get(context.location):
            text = texts.pgettext(kind, string.message)
        else:
            text = texts.gettext(string.message)
        return None if text == string.message else text
