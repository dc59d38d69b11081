"""Drawing secrets."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

Choose = Callable[[Sequence[str]], str]


def fresh(pool: Sequence[str], recent: Collection[str], choose: Choose) -> str:
    """Any secret but a recent one. `recent` must leave some of the pool over."""
    while (secret := choose(pool)) in recent:
        pass
    return secret


def least_used(pool: Sequence[str], uses: Counter[str], choose: Choose) -> str:
    """A secret that does not repeat before the whole pool has had its turn."""
    fewest = min(uses[secret] for secret in pool)
    return choose([secret for secret in pool if uses[secret] == fewest])
