"""Choose a secret from a pool, avoiding repeats."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

Choose = Callable[[Sequence[str]], str]


def fresh(pool: Sequence[str], recent: Collection[str], choose: Choose) -> str:
    """Choose a secret that is not in `recent`, or any secret if all of them are recent."""
    if all(secret in recent for secret in pool):
        return choose(pool)
    while (secret := choose(pool)) in recent:
        pass
    return secret


def least_used(pool: Sequence[str], uses: Counter[str], choose: Choose) -> str:
    """Choose among the least used secrets, so that none repeats until all have been used."""
    fewest = min(uses[secret] for secret in pool)
    return choose([secret for secret in pool if uses[secret] == fewest])
