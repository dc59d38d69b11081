"""Gathering a language's guesses. Refusing a real word is worse than accepting a doubtful one."""

import json
import re

from wordlists.build.affixes import affixed_forms
from wordlists.build.corpora import frequencies, known_forms
from wordlists.build.files import LENGTHS
from wordlists.build.lexicon import Lexicon
from wordlists.build.recipe import WordList
from wordlists.build.sources import debian_files, read_npm

# Only numerals up to 399 match, because those with D or M include words such as MIX and DIX.
ROMAN_NUMERAL = re.compile("c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")


def checked_spellings(lexicon: Lexicon) -> set[str]:
    """Return the stems, their forms and wordfreq's words, where Hunspell accepts them."""
    forms = affixed_forms(lexicon.recipe.dictionary, LENGTHS[-1])
    used = frequencies(lexicon.language.code)
    return lexicon.spell_checked(lexicon.stems | lexicon.playable([*forms, *used]))


def listed_spellings(lexicon: Lexicon) -> set[str]:
    """Return the words of the recipe's lists, which Hunspell may not know."""
    return lexicon.playable(word for each in lexicon.recipe.word_lists for word in _read(each))


def simplemma_spellings(lexicon: Lexicon) -> set[str]:
    """Return simplemma's words, which have terms of their own and are kept apart."""
    return lexicon.playable(known_forms(lexicon.language.code, LENGTHS[-1]))


def regional_spellings(lexicon: Lexicon, spellings: set[str]) -> set[str]:
    """Return the spellings as other regions write them, such as the Swiss GROSS."""
    variants = str.maketrans(lexicon.recipe.variants)
    return lexicon.playable({each.translate(variants) for each in spellings} - spellings)


def is_junk(word: str, lexicon: Lexicon) -> bool:
    """Return whether a folded word is plainly an abbreviation or a Roman numeral."""
    return set(word).isdisjoint(lexicon.recipe.vowels) or bool(ROMAN_NUMERAL.fullmatch(word))


def _read(word_list: WordList) -> list[str]:
    if word_list.npm:
        text = read_npm(word_list.npm, word_list.file)
    else:
        paths = {str(path): path for path in debian_files(word_list.debian)}
        text = paths[word_list.file].read_text(encoding=word_list.encoding)
    if word_list.file.endswith(".json"):
        return list(json.loads(text))
    return re.findall(word_list.pattern, text, re.MULTILINE)
