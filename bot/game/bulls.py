"""Bulls and Cows, played with words.

The player learns how many letters are in the right place and how many are elsewhere, but not which
letters those are.
"""

from dataclasses import dataclass

from bot.game.marks import unplaced
from bot.game.messages import N_
from bot.game.rules import LENGTHS, Rules


@dataclass(frozen=True)
class Bulls(Rules):
    name = "bulls"
    title = N_("Bulls and Cows")
    lengths = LENGTHS
    positional = False
    ranked = False

    def reveal(self, marks: str) -> str:
        return unplaced(marks)
