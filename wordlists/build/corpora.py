"""Word frequencies from wordfreq, and dictionary forms from simplemma.

Both are imported late, so that tests can load the build without its packages.
"""

from functools import cache
from math import log10


@cache
def frequencies(code: str) -> dict[str, float]:
    """Return the Zipf frequency of each word that wordfreq knows. Its words are case-folded."""
    from wordfreq import get_frequency_dict  # type: ignore[import-not-found]

    return {word: round(log10(share) + 9, 2) for word, share in get_frequency_dict(code).items()}


def is_own_lemma(word: str, code: str) -> bool:
    from simplemma import is_known, lemmatize  # type: ignore[import-not-found]

    return bool(is_known(word, code) and lemmatize(word, code) == word)
