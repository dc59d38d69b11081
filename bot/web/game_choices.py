"""The options that a new game of each variant has, so that the page's form needs no rules."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from bot.game.colours import PEGS, Colours
from bot.game.errors import BadOption
from bot.game.family import FAMILY
from bot.game.rules import LIMITS, Rules
from bot.locales.translation import gettext
from bot.web import game_names
from wordlists.languages import language, language_codes


def check(variant: str, guesses: int | None, code: str | None) -> None:
    """Refuse what a command's menus would not offer. The rules themselves check the rest."""
    if variant not in FAMILY:
        raise BadOption("The rules can be one of these: {choices}.", choices=list(FAMILY))
    check_language(code)
    if guesses not in (None, *(limits := guess_limits(FAMILY[variant]()))):
        raise BadOption("The number of guesses can be one of these: {choices}.", choices=limits)


def check_language(code: str | None) -> None:
    if code not in (None, *language_codes()):
        raise BadOption("The language can be one of these: {choices}.", choices=language_codes())


def guess_limits(rules: Rules) -> list[int]:
    return _allowed(rules, "limit", sorted({*LIMITS, type(rules).limit}))


def variant_json(usual: Rules) -> dict[str, Any]:
    return {
        "name": usual.name,
        "title": gettext(usual.title),
        "about": game_names.about(usual),
        "options": [each for each in _options(usual) if len(each.get("choices", "two")) > 1],
    }


def _options(usual: Rules) -> Iterator[dict[str, Any]]:
    """An option without choices is a checkbox. The language is first, as the lengths follow it."""
    if usual.uses_words:
        languages = [language(code) for code in language_codes()]
        names = [{"value": each.code, "label": each.own_name} for each in languages]
        yield _option("language", gettext("Language"), usual.language.code) | {"choices": names}
        lengths = _numbers(usual.lengths)
        for length in lengths:
            length["languages"] = [
                each.code
                for each in languages
                if length["value"] in replace(usual, language=each).allowed_lengths
            ]
        yield _option("length", gettext("Letters"), usual.length) | {"choices": lengths}
    else:
        yield _option("length", gettext("Pegs"), usual.length) | {
            "choices": _numbers(usual.lengths)
        }
    limits = _numbers(guess_limits(usual))
    yield _option("guesses", gettext("Guesses"), usual.limit) | {"choices": limits}
    if _allowed(usual, "hard", [True]):
        yield _option("hard", gettext("Hard mode"), usual.hard)
    if isinstance(usual, Colours):
        colours = _numbers(_allowed(usual, "colours", range(len(PEGS) + 1)))
        yield _option("colours", gettext("Colours"), usual.colours) | {"choices": colours}
        yield _option("duplicates", gettext("A colour may repeat"), usual.duplicates)
        yield _option("blanks", gettext("A place can be blank"), usual.blanks)


def _option(name: str, label: str, usual: object) -> dict[str, Any]:
    return {"name": name, "label": label, "usual": usual}


def _numbers(values: Iterable[int]) -> list[dict[str, Any]]:
    return [{"value": each, "label": str(each)} for each in values]


def _allowed(rules: Rules, option: str, values: Iterable[Any]) -> list[Any]:
    def is_allowed(value: Any) -> bool:
        try:
            replace(rules, **{option: value}).validate()
        except BadOption:
            return False
        return True

    return list(filter(is_allowed, values))
