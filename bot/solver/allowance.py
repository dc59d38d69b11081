"""A limit on the work that several searches may do between them."""

from dataclasses import dataclass
from math import inf


@dataclass
class Allowance:
    """The work that is left, in the units of `Tree.work`. By default there is no limit.

    A search stops when the allowance runs out. Later positions are then judged from small samples.
    """

    left: float = inf

    @property
    def used_up(self) -> bool:
        return self.left <= 0

    def spend(self, work: int) -> None:
        self.left -= work

    def spend_on_table(self, candidates: int, guesses: int) -> None:
        """Spend the work of finding the answer of every candidate to every guess."""
        self.spend(candidates * (10 + guesses // 130))
