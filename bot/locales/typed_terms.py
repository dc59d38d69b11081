"""Understanding the words that a player types in their own language, where English has keywords."""

import re

from bot.game.typed import MAX_TYPED, fold
from bot.locales.translation import pgettext


def is_talk(text: str) -> bool:
    """Whether the text greets the bot, or tells it to do something, in the reader's language."""
    # Translators: List the words that a player might send to greet the bot, to answer it, or to
    # make it do something. Use as many as you need, with spaces between them.
    words = pgettext("typed words", "hello thanks yes no cancel stop help play")
    return re.sub(r"[\W_]", "", fold(text)) in fold(words).split()


def hour_in_english(text: str) -> str:
    """Turn `aus` into `off`, `midi` into `noon`, and `18 heures` into `18 oclock`."""
    spellings = {
        # Translators: List the words that a player might type to turn their reminder off.
        "off": pgettext("typed words", "off never"),
        # Translators: List the words for 12:00.
        "noon": pgettext("typed words", "noon"),
        # Translators: List the words for 0:00.
        "midnight": pgettext("typed words", "midnight"),
        # Translators: List the words that may follow the number of an hour.
        "oclock": pgettext("typed words", "oclock"),
    }
    english = {word: term for term, words in spellings.items() for word in fold(words).split()}
    return re.sub(
        r"[^\W\d]+(?:-[^\W\d]+)?",
        lambda word: english.get(word[0], word[0]),
        fold(text[: MAX_TYPED + 1]),
    )
