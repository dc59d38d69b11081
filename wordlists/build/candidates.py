"""Choosing the words that become secrets unless a model-labelled file rules them out."""

from wordlists.build.corpora import frequencies, is_own_lemma
from wordlists.build.files import LENGTHS
from wordlists.build.lexicon import Lexicon
from wordlists.build.sources import read_cuss, read_naughty_words

# Every candidate has to be read, so each length keeps only its most frequent ones.
MOST_CANDIDATES = {3: 900, 4: 900, 5: 1400, 6: 900}


def candidates(lexicon: Lexicon) -> dict[str, str]:
    """Return each candidate with its spelling, by length and then most frequent first."""
    language, recipe = lexicon.language, lexicon.recipe
    known = lexicon.playable(frequencies(language.code)) | lexicon.stems
    frequent = {each for each in known if lexicon.zipf(each) >= recipe.secret_zipf}
    lemmas = [each for each in lexicon.spell_checked(frequent) if is_own_lemma(each, language.code)]
    rude = _rude_words(lexicon)
    found: dict[str, str] = {}
    for spelling in sorted(lemmas, key=lambda each: (-lexicon.zipf(each), each)):
        word = language.fold(spelling)
        if word not in rude and set(word) & set(recipe.vowels):
            found.setdefault(word, spelling)
    return {
        word: found[word]
        for length in LENGTHS
        for word in [each for each in found if len(each) == length][: MOST_CANDIDATES[length]]
    }


def _rude_words(lexicon: Lexicon) -> set[str]:
    recipe = lexicon.recipe
    words = read_naughty_words(recipe.naughty_words) if recipe.naughty_words else set()
    words |= read_cuss(recipe.cuss) if recipe.cuss else set()
    return {lexicon.language.fold(word) for word in words}
