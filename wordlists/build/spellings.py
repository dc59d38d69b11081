"""Choosing the one dictionary spelling that stands for each folded word."""

from wordlists.build.lexicon import Lexicon

# A spelling with an optional letter wins unless the plain one is about 16 times as frequent.
OPTIONAL_LETTER_ZIPF = 1.2


def best_spellings(lexicon: Lexicon, checked: set[str], listed: set[str]) -> dict[str, str]:
    """Prefer what Hunspell accepts, then the most frequent spelling, then the one in lower case."""

    def rank(spelling: str) -> tuple[bool, float, bool, str]:
        return spelling in checked, _weight(lexicon, spelling), spelling.islower(), spelling

    return {lexicon.language.fold(each): each for each in sorted(checked | listed, key=rank)}


def with_optional_letters(lexicon: Lexicon, spelling: str, best: str) -> str:
    """Return a secret's spelling, or the best one if that restores a letter, as in АКТЁР."""
    return best if _has_optional_letter(lexicon, best) and best in lexicon.stems else spelling


def _weight(lexicon: Lexicon, spelling: str) -> float:
    zipf = lexicon.zipf(spelling)
    return zipf + OPTIONAL_LETTER_ZIPF if zipf and _has_optional_letter(lexicon, spelling) else zipf


def _has_optional_letter(lexicon: Lexicon, spelling: str) -> bool:
    return not set(spelling).isdisjoint(lexicon.recipe.optional_letters)
