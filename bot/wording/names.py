"""The names of players and pegs, in the language of their reader."""

from bot.game.colours import PEGS
from bot.locales.translation import gettext
from bot.model.players import GUEST_SUFFIX, UNKNOWN_NAME


def translated_name(name: str) -> str:
    """Translate the word that stands for a deleted player, or that marks a guest."""
    if name.endswith(GUEST_SUFFIX):
        return gettext("{name} (guest)", name=name.removesuffix(GUEST_SUFFIX))
    # Translators: This stands in place of the name of a player whose data was deleted.
    return gettext("someone") if name == UNKNOWN_NAME else name


def peg_names(code: str) -> str:
    return ", ".join(gettext(PEGS[key].name) for key in code)
