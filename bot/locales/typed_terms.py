"""Understanding the words that a player types in their own language, where English has keywords."""

import re

from bot.game.colours import PEGS
from bot.game.rules import LENGTHS
from bot.game.typed import MAX_TYPED, fold
from bot.locales.translation import gettext, pgettext


def is_talk(text: str) -> bool:
    """Whether the text greets the bot, or tells it to do something, in the reader's language."""
    # Translators: List the words that a player might send to greet the bot, to answer it, or to
    # make it do something. Use as many as you need, with spaces between them.
    words = pgettext("typed words", "hello thanks yes no cancel stop help play")
    return _bare(text) in _plain(words).split()


def hour_in_english(text: str) -> str:
    """Turn `aus` into `off`, `midi` into `noon`, and `18 heures` into `18 oclock`."""
    spellings = {
        # Translators: List the words that a player might type to turn their reminder off.
        "off": pgettext("typed words", "off never"),
        # Translators: List the words for 12:00.
        "noon": pgettext("typed words", "noon"),
        # Translators: List the words for 0:00.
        "midnight": pgettext("typed words", "midnight"),
        # Translators: List the words that may come before or after the number of an hour.
        "oclock": pgettext("typed words", "oclock"),
    }
    english = {_bare(word): term for term, words in spellings.items() for word in words.split()}
    return re.sub(
        r"[^\W\d]+(?:[- ][^\W\d]+)?",
        lambda words: english.get(_bare(words[0]), words[0]),
        _plain(text[: MAX_TYPED + 1]),
    )


def pegs_in_english(text: str) -> str:
    """Turn `rot blau grün` into `red blue green`. Any text but a row of names stays as it is."""
    if len(text) > MAX_TYPED or len(re.split(r"[\s,]+", text)) < min(LENGTHS):
        return text
    english = {" ".join(_plain(gettext(peg.name)).split()): peg.name for peg in PEGS.values()}
    # A name may be two words, and may begin with another name.
    name = re.compile("|".join(map(re.escape, sorted(english, key=len, reverse=True))))
    typed = " ".join(_plain(text).replace(",", " ").split())
    names = name.findall(typed)
    is_row = len(names) >= min(LENGTHS) and " ".join(names) == typed
    return " ".join(english[each] for each in names) if is_row else text


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", _plain(text))


def _plain(text: str) -> str:
    """Turkish has `I` as the capital of its dotless i, so that letter counts as an `i`."""
    return fold(text).replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")
