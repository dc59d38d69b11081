"""Bulls and Cows with words: two counts, and no word of which letter earned them."""

from dataclasses import dataclass

from bot.game.marks import unplaced
from bot.game.rules import Rules


@dataclass(frozen=True)
class Bulls(Rules):
    name = "bulls"
    title = "Bulls and Cows"
    positional = False
    ranked = False

    def reveal(self, marks: str) -> str:
        return unplaced(marks)
