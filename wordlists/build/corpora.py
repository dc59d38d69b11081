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


def known_forms(code: str, longest: int) -> set[str]:
    """Return every form and lemma that simplemma lists, up to a length."""
    from simplemma.strategies import DefaultDictionaryFactory  # type: ignore[import-not-found]

    lemmas = DefaultDictionaryFactory().get_dictionary(code)
    return {word for pair in lemmas.items() for word in pair if len(word) <= longest}
