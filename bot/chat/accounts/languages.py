"""Naming a language, and offering one to people whose Discord is set to it."""

from bot.chat.dispatch.actions import Action
from bot.chat.drawing.reply import Button, Reply
from bot.game.language import Language
from bot.locales.translation import gettext, language_in_words
from wordlists.languages import language, language_codes


def language_name(shown: Language) -> str | None:
    """English goes without saying. Any other language is named as its speakers name it."""
    return None if shown.is_english else shown.own_name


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


def chosen_by_player(code: str) -> Reply:
    return Reply(
        gettext(
            "Your games are now in {language}, except in servers that have chosen a "
            "language. `/settings language` changes that.",
            language=language(code),
        )
    )


def chosen_for_server(code: str) -> str:
    return gettext("New games in this server are now in {language}.", language=language(code))
