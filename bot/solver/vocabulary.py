"""A game's vocabulary: all of its valid codes in one numpy array, with letter frequencies."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from bot.game.rules import Lexicon, Rules
from bot.game.word_filter import FilteredLexicon
from bot.solver.codes import CodeArray, IntArray, code_points


@dataclass(frozen=True, eq=False)
class Vocabulary:
    codes: CodeArray
    """The listed secrets come first, so that a familiar word wins a tie."""
    secret_count: int
    """How many of the codes are listed secrets."""
    counts: IntArray
    """How many accepted codes have each letter at each place: `counts[place, ord(letter)]`."""
    sensitive: frozenset[str] = frozenset()
    """The words that are obscene or double as slurs. A challenge's secret may be one of them."""
    everyday_count: int = 0
    """How many well-known words follow the listed secrets. The obscure words come last."""
    whole: "Vocabulary | None" = None
    """The vocabulary that this was made from, by leaving out the `blocked` words."""
    blocked: frozenset[str] = frozenset()
    obscene: frozenset[str] = frozenset()
    """The sensitive words that are also left out when the words that fit are listed."""

    def scores(self, codes: CodeArray) -> IntArray:
        """Score each code by adding up how many accepted codes have each letter at that place."""
        scores = np.zeros(len(codes), np.int64)
        for counts, column in zip(self.counts, codes.letters, strict=True):
            scores += counts.take(column)
        return scores

    def top_by_frequency(self, indices: IntArray, count: int) -> list[str]:
        """Return the `count` codes among `indices` that have the highest frequency scores."""
        return list(
            self.codes.subset(
                indices[smallest_indices(-self.scores(self.codes.subset(indices)), count)]
            )
        )

    def familiar_first(self, indices: IntArray, count: int) -> list[str]:
        """Return `count` of these ascending indices: secrets, everyday words, and then the rest."""
        ends = np.searchsorted(
            indices, [self.secret_count, self.secret_count + self.everyday_count]
        )
        words: list[str] = []
        for part in np.split(indices, ends):
            words += self.top_by_frequency(part, count - len(words))
        return words

    def words_to_show(self, indices: IntArray, count: int) -> list[str]:
        """Return what `familiar_first` does, but pass over the obscene words."""
        words = self.familiar_first(indices, count + len(self.obscene))
        return [word for word in words if word not in self.obscene][:count]

    def including(self, secret: str) -> "Vocabulary":
        """Return a vocabulary in which `secret` is a listed secret.

        The word may have been removed from the lists since its game began.
        """
        found = np.flatnonzero(self.codes.starts_with(secret))
        if len(found) and found[0] < self.secret_count:
            return self
        others = np.delete(self.codes.letters, found, axis=1)
        codes = CodeArray(np.insert(others, 0, code_points(secret), axis=1))
        return replace(
            self, codes=codes, secret_count=self.secret_count + 1, whole=None, blocked=frozenset()
        )


def smallest_indices(keys: IntArray, count: int) -> IntArray:
    """Return the indices of the `count` smallest keys, smallest first.

    A tie goes to the lower index, so that every machine gives the same result.
    """
    unique = keys.astype(np.int64) * len(keys) + np.arange(len(keys))
    if len(unique) > count:
        unique = np.partition(unique, count)[:count]
    return np.sort(unique) % max(1, len(keys))


def vocabulary_for(rules: Rules, lexicon: Lexicon) -> Vocabulary:
    """Return the vocabulary of these rules.

    The last few are cached by their contents, so rules that use the same lists share one. A
    server's blocked words are taken out of the shared one, which is far quicker than a new build.
    """
    if isinstance(lexicon, FilteredLexicon) and (blocked := lexicon.word_filter.blocked):
        unblocked = replace(lexicon.word_filter, blocked=frozenset()).applied_to(lexicon.whole)
        secrets, guesses = rules.secrets(unblocked), rules.guesses(unblocked)
        whole = _vocabulary_of(rules, unblocked, secrets, guesses)
        known = blocked.intersection(secrets).union(word for word in blocked if word in guesses)
        return _without(whole, known, rules.alphabet) if known else whole
    return _vocabulary_of(rules, lexicon, rules.secrets(lexicon), rules.guesses(lexicon))


@lru_cache(maxsize=4)
def _without(whole: Vocabulary, blocked: frozenset[str], alphabet: str) -> Vocabulary:
    length = whole.codes.length
    words = np.ascontiguousarray(whole.codes.letters.T, np.uint32).view(f"U{length}").ravel()
    kept = ~np.isin(words, list(blocked))
    everyday = slice(whole.secret_count, whole.secret_count + whole.everyday_count)
    return replace(
        whole,
        codes=whole.codes.subset(np.flatnonzero(kept)),
        secret_count=int(kept[: whole.secret_count].sum()),
        counts=whole.counts - CodeArray.of(list(blocked), length).counts(alphabet),
        everyday_count=int(kept[everyday].sum()),
        whole=whole,
        blocked=blocked,
    )


def _vocabulary_of(
    rules: Rules, lexicon: Lexicon, secrets: Collection[str], guesses: Collection[str]
) -> Vocabulary:
    assert isinstance(secrets, Hashable) and isinstance(guesses, Hashable)
    return _build_vocabulary(
        secrets,
        guesses,
        lexicon.slurs(),
        lexicon.sensitive(),
        lexicon.profanity(),
        lexicon.rude(),
        lexicon.everyday(),
        rules.alphabet,
        rules.length,
    )


@lru_cache(maxsize=6)
def _build_vocabulary(
    secrets: Collection[str],
    guesses: Collection[str],
    slurs: frozenset[str],
    sensitive: frozenset[str],
    profanity: frozenset[str],
    rude: frozenset[str],
    everyday: frozenset[str],
    alphabet: str,
    length: int,
) -> Vocabulary:
    if len(secrets) == len(alphabet) ** length:
        codes = CodeArray.every(alphabet, length)
        return Vocabulary(codes, len(codes), codes.counts(alphabet))
    listed = dict.fromkeys(secrets)
    others = [] if guesses == secrets else sorted(set(guesses) - listed.keys())
    others.sort(key=lambda word: word not in everyday)
    # A slur is never suggested, but it counts in the letter frequencies if a list accepts it.
    offered = CodeArray.of([*listed, *(word for word in others if word not in slurs)], length)
    counts = CodeArray.of([*listed, *others], length).counts(alphabet)
    obscene = frozenset(word for word in profanity | rude if len(word) == length)
    everyday_count = len(everyday.intersection(others))
    return Vocabulary(
        offered, len(listed), counts, sensitive | obscene, everyday_count, obscene=obscene
    )
