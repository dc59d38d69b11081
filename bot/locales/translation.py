"""Writing in the reader's language, with gettext catalogues and Babel.

The reader's locale is a context variable. A request starts with its player's, and `using_locale`
sets another for a block. `bot/chat/dispatch/locales.py` says whose locale each message takes.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import lru_cache

from babel import Locale, dates, lists, numbers

from bot.game.language import Language
from bot.game.messages import Message, NamedLanguage, Plural
from bot.locales import catalogues
from bot.locales.catalogues import catalogue, translated_locales

ENGLISH = catalogues.ENGLISH
NUMBERS_REMEMBERED = 4096

current_locale: ContextVar[str] = ContextVar("locale", default=ENGLISH)
discord_locale: ContextVar[str | None] = ContextVar("discord_locale", default=None)
"""The locale that the current player's Discord is set to, which may have no translation."""


def match_locale(tag: str | None) -> str | None:
    """Return the locale for a tag such as `es-419` or `pt`, or None if there is no translation."""
    wanted = (tag or "").replace("-", "_")
    known = (ENGLISH, *translated_locales())
    similar = (each for each in known if each.partition("_")[0] == wanted.partition("_")[0])
    return wanted if wanted in known else next(similar, None)


@contextmanager
def using_locale(locale: str) -> Iterator[None]:
    token = current_locale.set(locale)
    try:
        yield
    finally:
        current_locale.reset(token)


def reader_language() -> str:
    """Return the code of the reader's language, such as `pl`, even if they are shown English."""
    locale, own = current_locale.get(), discord_locale.get()
    is_for_this_player = own is not None and (match_locale(own) or ENGLISH) == locale
    return (own if own and is_for_this_player else locale).replace("_", "-").partition("-")[0]


def gettext(template: str, /, **values: object) -> str:
    """Translate a whole sentence, and fill in its values as `Message` describes."""
    return _fill(catalogue(current_locale.get()).gettext(template), values)


def pgettext(context: str, template: str, /, **values: object) -> str:
    """Translate a short text whose meaning depends on where it stands, such as on a button."""
    return _fill(catalogue(current_locale.get()).pgettext(context, template), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    template = catalogue(current_locale.get()).ngettext(one, many, count)
    return _fill(template, {"count": count, **values})


def translate(message: Message) -> str:
    if isinstance(message, Plural):
        template = catalogue(current_locale.get()).ngettext(
            message.one, message.many, message.count
        )
        return _fill(template, message.values)
    return gettext(message.template, **message.values)


def number(value: float, decimals: int = 0) -> str:
    return _number_in(_babel_name(), value, decimals)


@lru_cache(NUMBERS_REMEMBERED)
def _number_in(locale: str, value: float, decimals: int) -> str:
    """Babel is slow at this, and boards write the same few numbers again and again."""
    pattern = f"#,##0.{'0' * decimals}".rstrip(".")
    return numbers.format_decimal(round(value, decimals), pattern, locale)


def percent(fraction: float) -> str:
    return numbers.format_percent(fraction, locale=_babel_locale())


def listed(items: Sequence[str]) -> str:
    """Join items as in "Ann, Bob and Cat"."""
    return lists.format_list(items, locale=_babel_locale())


def day(value: date, skeleton: str) -> str:
    """Write the parts of a date that a CLDR skeleton names. `MMMMd` gives "5 January"."""
    return dates.format_skeleton(skeleton, value, locale=_babel_locale())


def weekday(index: int, width: str = "wide") -> str:
    """Name a day of the week, counting from Monday as 0. The width `narrow` gives an initial."""
    return str(_babel_locale().days["stand-alone"][width][index])


def language_in_words(language: NamedLanguage | Language) -> str:
    return str(_babel_locale().languages.get(language.code, language.name))


def _babel_locale() -> Locale:
    return Locale.parse(_babel_name())


def _babel_name() -> str:
    locale = current_locale.get()
    # The bot's English is British, which puts the day before the month.
    return "en_GB" if locale == ENGLISH else locale


def _fill(template: str, values: dict[str, object]) -> str:
    if not values:
        return template
    return template.format_map({name: _written(value) for name, value in values.items()})


def _written(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return number(value)
    if isinstance(value, Message):
        return translate(value)
    if isinstance(value, list | tuple):
        return listed([_written(each) for each in value])
    if isinstance(value, NamedLanguage):
        return language_in_words(value)
    return str(value)
