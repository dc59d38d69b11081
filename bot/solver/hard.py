"""Hard mode's demands, checked against many guesses at once."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.game.hard import Demands
from bot.game.marks import Row
from bot.solver.codes import Codes, Flags


class Demand(NamedTuple):
    """A letter that a guess must hold in these places, and at least this many times."""

    letter: str
    places: int
    times: int


@lru_cache(maxsize=4096)
def demands_of(row: Row) -> frozenset[Demand]:
    demands = Demands.of([row])
    placed = [Demand(letter, 1 << place, 1) for place, letter in demands.placed.items()]
    used = [Demand(letter, 0, times) for letter, times in demands.counts.items()]
    return frozenset(placed + used)


def meeting(guesses: Codes, demands: Iterable[Demand]) -> Flags:
    """Which guesses meet all these demands."""
    legal = np.ones(len(guesses), np.bool_)
    for letter, places, times in demands:
        held = guesses.places(letter)
        if places:
            legal &= held & places == places
        else:
            legal &= held != 0 if times == 1 else np.bitwise_count(held) >= times
    return legal
