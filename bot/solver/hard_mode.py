"""Check many guesses at once against the requirements of hard mode."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.game.hard import Demands
from bot.game.marks import Row
from bot.solver.codes import BoolArray, CodeArray


class Demand(NamedTuple):
    """A guess must have `letter` at the places in the bit mask, and at least `times` times."""

    letter: str
    places: int
    times: int


@lru_cache(maxsize=4096)
def demands_of(row: Row) -> frozenset[Demand]:
    demands = Demands.of([row])
    placed = [Demand(letter, 1 << place, 1) for place, letter in demands.placed.items()]
    used = [Demand(letter, 0, times) for letter, times in demands.counts.items()]
    return frozenset(placed + used)


def meets_demands(guesses: CodeArray, demands: Iterable[Demand]) -> BoolArray:
    """Return, for each guess, whether it meets all of these demands."""
    legal = np.ones(len(guesses), np.bool_)
    for letter, places, times in demands:
        held = guesses.place_mask(letter)
        if places:
            legal &= held & places == places
        else:
            legal &= held != 0 if times == 1 else np.bitwise_count(held) >= times
    return legal
