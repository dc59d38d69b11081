"""The keys that a game is typed with, and what each character that a player types becomes."""

from functools import cache
from itertools import chain
from math import ceil
from typing import Any

from bot.game.colours import PEGS
from bot.game.language import Language
from bot.game.rules import Rules
from bot.locales.translation import gettext, translate

_MOST_PEGS_A_ROW = 6
# These are the blocks of Latin and Cyrillic letters that keyboards type, and the capital ẞ.
_TYPED = "".join(map(chr, chain(range(0x41, 0x180), range(0x400, 0x460), [0x1E9E])))


def keyboard(rules: Rules) -> list[list[dict[str, Any]]]:
    if rules.uses_words:
        rows = rules.language.keyboard
        return [[{"key": key, "label": rules.upper(key)} for key in row] for row in rows]
    pegs = [
        {"key": key, "label": key.upper(), "name": gettext(PEGS[key].name)}
        for key in rules.alphabet
    ]
    step = len(pegs) if len(pegs) <= _MOST_PEGS_A_ROW else ceil(len(pegs) / 2)
    return [pegs[start : start + step] for start in range(0, len(pegs), step)]


def typing_json(rules: Rules) -> dict[str, Any]:
    return {
        "folds": _folds(rules.language, rules.alphabet),
        "wrong_letter": translate(rules.unreadable().message),
    }


@cache
def _folds(language: Language, alphabet: str) -> dict[str, str]:
    """Map each run of letters to the characters that type it, such as `oe` to `Œœ` in French."""
    found: dict[str, str] = {}
    for typed in filter(str.isalpha, _TYPED):
        letters = language.fold(typed)
        if letters and set(letters) <= set(alphabet):
            found[letters] = found.get(letters, "") + typed
    return found
