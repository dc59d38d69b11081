"""Naming a language, and offering one to people whose Discord is set to it."""

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.menus import Menu
from bot.chat.drawing.reply import Button, Reply
from bot.chat.drawing.text import lines
from bot.game.language import Language
from bot.locales.translation import (
    ENGLISH,
    current_locale,
    gettext,
    language_in_words,
    pgettext,
    reader_language,
)
from bot.services.accounts.server_settings import ANY_LANGUAGE
from wordlists.languages import language, language_codes


def language_name(shown: Language) -> str | None:
    """Name a language as its speakers do. English goes without saying only to its own readers."""
    reads_english = current_locale.get() == ENGLISH and (
        reader_language() == ENGLISH or reader_language() not in language_codes()
    )
    return None if shown.is_english and reads_english else shown.own_name


def full_name(shown: Language) -> str:
    return shown.name if shown.is_english else f"{shown.own_name} ({shown.name})"


def name_for_reader(shown: Language) -> str:
    """Add the reader's own word for the language, unless its speakers use the same one."""
    if language_in_words(shown).casefold() == shown.own_name.casefold():
        return shown.own_name
    return gettext("{own_name} ({name})", own_name=shown.own_name, name=shown)


def offer(locale: str, current: str | None, action: Action) -> list[Button]:
    """Offer the language of a locale such as `pt-BR`, unless it is English or already in use."""
    code = locale.partition("-")[0]
    if code == current or code not in language_codes() or language(code).is_english:
        return []
    return [Button(language(code).invitation, action.id(code), row=9)]


def menu(locale: str, *, with_any: bool = False) -> Menu:
    """The language of the locale comes first."""
    codes = sorted(language_codes(), key=lambda code: code != locale.partition("-")[0])
    options = {code: name_for_reader(language(code)) for code in codes}
    if with_any:
        options[ANY_LANGUAGE] = gettext("Each player's own")
    placeholder = pgettext("menu", "Choose the language")
    return Menu(Action.SET_LANGUAGE.id(), placeholder, options)


def chosen_by_player(code: str) -> Reply:
    return Reply(
        gettext(
            "Your games are now in {language}, except in servers that have chosen a "
            "language. `/settings language` changes that.",
            language=language(code),
        )
    )


def chosen_for_server(code: str) -> str:
    if code == ANY_LANGUAGE:
        return gettext(
            "New games in this server are now in each player's own language. From now on, only the "
            "English daily counts here. Results that have already counted stay."
        )
    return lines(
        gettext("New games in this server are now in {language}.", language=language(code)),
        gettext(
            "From now on, only the daily in that language counts here. "
            "Results that have already counted stay."
        ),
    )
