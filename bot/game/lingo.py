"""Lingo, in which the player is given the first of five letters and has five guesses."""

from dataclasses import dataclass

from bot.game.messages import N_
from bot.game.rules import Rules


@dataclass(frozen=True)
class Lingo(Rules):
    name = "lingo"
    title = N_("Lingo")
    lengths = (5,)
    ranked = False

    length: int = 5
    limit: int = 5

    def given(self, secret: str) -> str:
        return secret[0]
