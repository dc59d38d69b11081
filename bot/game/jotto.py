"""Jotto, in which the player learns only how many letters the guess shares with the secret."""

from dataclasses import dataclass

from bot.game.marks import ELSEWHERE, RIGHT, unplaced
from bot.game.messages import N_
from bot.game.rules import Rules


@dataclass(frozen=True)
class Jotto(Rules):
    name = "jotto"
    title = N_("Jotto")
    lengths = (5,)
    positional = False
    ranked = False

    length: int = 5
    limit: int = 20

    def reveal(self, marks: str) -> str:
        return marks if set(marks) == {RIGHT} else unplaced(marks.replace(RIGHT, ELSEWHERE))
