"""Recognise a word in free text, even if it is inflected, spelled out or disguised.

Only whole words match, so VACATION does not contain CAT. Each function takes linear time.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from bot.game.language import ENGLISH, Language

_WORD = re.compile(r"[^\W\d_]+")
# Without its apostrophe, this everyday contraction would read as an insult.
_WHO_ARE = re.compile("\\bwho['\u2019]re\\b")
_STRETCHED = re.compile(r"(.)\1\1")
_DISGUISE = re.compile("[0-9@$!|\u0400-\u045f]")
_NUMBER = re.compile(r"[0-9]{2,}+[a-z]?")
_SHORT_SYLLABLE = re.compile("(?:qu|[^aeiou])*+[aeiou][^aeiouwxy]")

_CYRILLIC = "\u0430\u0441\u0435\u0456\u0458\u043a\u043e\u0440\u0455\u0445\u0443"
_LOOKALIKES = str.maketrans(_CYRILLIC + "03456789@$", "aceijkopsxy" + "oeasgtbgas")
# Each of these symbols may be an I, an L or just punctuation.
_UPRIGHT_READINGS = [str.maketrans("1!|", letters) for letters in ("iii", "lll", "i..", "l..")]

# These are words by themselves, so they may stand before a spelled-out word, as in "u r a c a t".
_ONE_LETTER_WORDS = frozenset("aiur")

# These everyday words only look like inflections: a CORNER has nothing to do with CORN.
_NOT_INFLECTIONS = frozenset(
    _WORD.findall(
        """
        archer assess banner bitter brother butter center copper corner digest dinner earnest
        earring evening feed flower forest hammer herring ladder letter liver manner master matter
        mother news number offer pepper pudding rubber seed shower summer supper tower weed wicked
        """
    )
)


def contains_word(text: str, word: str, language: Language = ENGLISH) -> bool:
    """Return whether the text has the word, a regular inflection of it, or its spelling-out."""
    text = language.fold(text)
    related = _is_english_form if language.is_english else _differs_by_an_ending
    # Every form of a word starts with its first letter, and most words of a text do not.
    similar = (each for each in language.readings_of_all(_words(text)) if each[:1] == word[:1])
    return any(related(each, word) or related(word, each) for each in similar) or any(
        word in letters for letters in _spelled_out(_WORD.findall(text))
    )


def contains_disguised(text: str, words: frozenset[str], language: Language = ENGLISH) -> bool:
    """Return whether the text has one of the words, even as `cats`, `c4t`, `c a t` or `caaat`."""
    text = _WHO_ARE.sub("who are", language.fold(text))
    found = language.readings_of_all(set().union(*map(_words, _readings(text))))
    if language.is_english:
        found |= {word[:-1] for word in found - _NOT_INFLECTIONS if word.endswith(("s", "z"))}
    if not found.isdisjoint(words):
        return True
    stretched = {_without_repeats(word) for word in filter(_STRETCHED.search, found)}
    return bool(stretched) and not stretched.isdisjoint(_all_without_repeats(words))


def _readings(text: str) -> set[str]:
    """Return the text as typed, and with its digits and symbols read as letters."""
    if not _DISGUISE.search(text):
        return {text}
    parts = (part.rstrip("!") for part in text.split() if part.isalpha() or not _is_number(part))
    undisguised = " ".join(parts).translate(_LOOKALIKES)
    if not any(symbol in undisguised for symbol in "1!|"):
        return {text, undisguised}
    return {text, *(undisguised.translate(upright) for upright in _UPRIGHT_READINGS)}


def _is_number(part: str) -> bool:
    """A number such as 480 or 900k is no disguise."""
    return _NUMBER.fullmatch(re.sub(r"[\W_]", "", part)) is not None


def _words(text: str) -> set[str]:
    """Return the words of folded text, with those that are broken up, as in `ca-t` or `c a t`."""
    in_order = _WORD.findall(text)
    found = set(in_order)
    found.update("".join(_WORD.findall(part)) for part in text.split() if part not in found)
    for letters in _spelled_out(in_order):
        for start in range(min(4, len(letters))):
            if _ONE_LETTER_WORDS.issuperset(letters[:start]):
                found.add(letters[start:])
                if letters[-1] in _ONE_LETTER_WORDS:
                    found.add(letters[start:-1])
    return found


def _spelled_out(words: list[str]) -> Iterator[str]:
    """Yield each run of single letters, joined together."""
    for length, run in groupby(words, key=len):
        if length == 1:
            yield "".join(run)


@lru_cache(16)
def _all_without_repeats(words: frozenset[str]) -> frozenset[str]:
    """Every clue of a list is checked against the same words, so this is worked out once."""
    return frozenset(map(_without_repeats, words))


def _without_repeats(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


def _is_english_form(form: str, word: str) -> bool:
    # No ending changes more than the last two letters of a word.
    return form.startswith(word[:-2]) and form in _inflections(word)


def _differs_by_an_ending(form: str, word: str) -> bool:
    """Allow for an ending of up to two letters, except after a word so short that it misleads."""
    return form.startswith(word) and len(form) - len(word) <= (2 if len(word) > 3 else 0)


def _inflections(word: str) -> set[str]:
    """Return the word with its regular plural and its -ed, -ing, -er and -est forms."""
    if len(word) < 3:
        return {word}
    forms = {word + "s"}
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        forms.add(word + "es")
    if word.endswith(("f", "fe")):
        forms.add(word.removesuffix("e")[:-1] + "ves")
    if word.endswith("y"):
        forms |= {word[:-1] + ending for ending in ("ies", "ied", "ier", "iest")}
    if word.endswith("ie"):
        forms.add(word[:-2] + "ying")
    if word.endswith("e"):
        forms.add(word + "ing")
    for stem in _stems(word):
        forms |= {stem + ending for ending in ("ed", "ing", "er", "est")}
    return (forms - _NOT_INFLECTIONS) | {word}


def _stems(word: str) -> list[str]:
    """Return how the word may be spelled before an ending that starts with a vowel."""
    if word.endswith("e"):
        # The stem needs a vowel, or THING would be a form of THE.
        return [word[:-1]] if re.search("[aeiouy]", word[:-1]) else []
    if _SHORT_SYLLABLE.fullmatch(word):  # HOP gives HOPPED, and never HOPED.
        return [word + word[-1]]
    return [word, word + word[-1]]
