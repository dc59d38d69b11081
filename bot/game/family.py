"""The registry of variants, keyed by the name that commands and the database use for each."""

from dataclasses import fields
from typing import Any

from bot.game.bulls import Bulls
from bot.game.colours import Colours
from bot.game.dodger import Dodger
from bot.game.errors import BadOption
from bot.game.jotto import Jotto
from bot.game.lingo import Lingo
from bot.game.messages import Message
from bot.game.rules import Rules
from bot.game.several_boards import Double, Quad

FAMILY: dict[str, type[Rules]] = {
    kind.name: kind for kind in (Rules, Colours, Bulls, Jotto, Lingo, Double, Quad, Dodger)
}


def make_rules(name: str, **options: Any) -> Rules:
    """Build and validate the named rules. An option that is None takes its default value."""
    kind = FAMILY[name]
    chosen = {option: value for option, value in options.items() if value is not None}
    for option in sorted(chosen.keys() - _option_names(kind)):
        owners = [Message(each.title) for each in FAMILY.values() if option in _option_names(each)]
        raise BadOption(
            "{game} has no `{option}` option: that belongs to {owners}.",
            game=Message(kind.title),
            option=option,
            owners=owners,
        )
    rules = kind(**chosen)
    rules.validate()
    return rules


def _option_names(kind: type[Rules]) -> set[str]:
    return {each.name for each in fields(kind)}
