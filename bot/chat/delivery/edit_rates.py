"""How often a card that follows every guess may be edited."""

from bot.game.days import HOUR, MINUTE

EDIT_EVERY = 2
EDIT_OLD_EVERY = 7
"""Discord allows about three edits in 20 seconds to a message that is over an hour old."""
OLD_AFTER = HOUR - MINUTE


def seconds_between_edits(age: float) -> float:
    return EDIT_EVERY if age < OLD_AFTER else EDIT_OLD_EVERY
