"""The code book: every valid code of a game, ready for numpy."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bot.game.rules import Lexicon, Rules
from bot.solver.codes import Codes, Numbers


@dataclass(frozen=True, eq=False)
class Book:
    codes: Codes
    """The listed secrets come first, so that ties go to familiar words."""
    secrets: int
    """How many of the codes are listed secrets."""
    counts: Numbers
    """How many accepted codes have each letter at each place: `counts[place, ord(letter)]`."""

    def scores(self, codes: Codes) -> Numbers:
        """The frequency score of each code: the sum of its letters' counts."""
        scores = np.zeros(len(codes), np.int64)
        for counts, column in zip(self.counts, codes.letters, strict=True):
            scores += counts.take(column)
        return scores

    def commonest(self, indices: Numbers, count: int) -> list[str]:
        """The best of these codes by frequency score."""
        return list(self.codes.only(indices[least(-self.scores(self.codes.only(indices)), count)]))

    def including(self, secret: str) -> "Book":
        """This book with a secret that may have left the lists since its game began."""
        found = np.flatnonzero(self.codes.starting(secret))
        if len(found) and found[0] < self.secrets:
            return self
        others = np.delete(self.codes.letters, found, axis=1)
        codes = Codes(np.insert(others, 0, list(secret.encode()), axis=1))
        return Book(codes, self.secrets + 1, self.counts)


def least(keys: Numbers, count: int) -> Numbers:
    """Where the smallest keys are, in order. Ties go to the first, on every machine."""
    unique = keys.astype(np.int64) * len(keys) + np.arange(len(keys))
    if len(unique) > count:
        unique = np.partition(unique, count)[:count]
    return np.sort(unique) % max(1, len(keys))


def book_for(rules: Rules, lexicon: Lexicon) -> Book:
    """The last few books are kept, by their contents: rules on the same lists share one."""
    secrets, guesses = rules.secrets(lexicon), rules.guesses(lexicon)
    assert isinstance(guesses, Hashable)
    return _book(secrets, guesses, lexicon.slurs(), rules.alphabet, rules.length)


@lru_cache(maxsize=6)
def _book(
    secrets: Collection[str],
    guesses: Collection[str],
    slurs: frozenset[str],
    alphabet: str,
    length: int,
) -> Book:
    if len(secrets) == len(alphabet) ** length:
        codes = Codes.every(alphabet, length)
        return Book(codes, len(codes), codes.counts())
    listed = dict.fromkeys(secrets)
    others = [] if guesses == secrets else sorted(set(guesses) - listed.keys())
    offered = Codes.of([*listed, *(word for word in others if word not in slurs)], length)
    return Book(offered, len(listed), Codes.of([*listed, *others], length).counts())
