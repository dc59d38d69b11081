"""The recipe for the guesses, secrets and meanings in en/."""

import json
import re
import unicodedata
from collections.abc import Iterable

from wordlists.build import meanings
from wordlists.build.files import read_labelled_list, write_lines
from wordlists.build.sources import debian_files, read_cuss, read_naughty_words, read_npm

LETTERPRESS = "an-array-of-english-words@2.0.0"
SCOWL = "scowl@2020.12.07"
WORDNET = "wordnet-base@3.0"

LENGTHS = range(3, 12)
# Words of these lengths are so many that only the most frequent become secrets.
LONG_LENGTHS = range(7, 12)
LONG_SECRETS = 1_220

# SCOWL grades words by level, from 10 (everyday) to 95 (hardly words).
COMMON_LEVEL = 35
FAMILIAR_LEVEL = 50
GUESS_LEVEL = 60

# A Zipf frequency of 3 is one use in a million words, and 4 is ten uses.
EVERYDAY_ZIPF = 2.0
COMMON_ZIPF = 2.5
FAMILIAR_ZIPF = 2.7
FUNCTION_WORD_ZIPF = 4.0

# Each word's parts of speech: "noun", "verb", "adj" or "adv".
WordNet = dict[str, set[str]]


def playable(words: Iterable[str]) -> set[str]:
    """Keep the lower-case words of a playable length, and remove accents (café becomes cafe)."""
    plain = (re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)) for word in words)
    return {word for word in plain if len(word) in LENGTHS and re.fullmatch("[a-z]+", word)}


def read_scowl(category: str, level: int) -> set[str]:
    """Read the words up to `level` from the SCOWL files that match the pattern `category`."""
    words: set[str] = set()
    for path in debian_files(SCOWL):
        match = re.fullmatch(rf"(?:{category})\.(?P<level>\d+)", path.name)
        if match and int(match["level"]) <= level:
            words.update(path.read_text(encoding="utf-8").split())
    return words


def read_wordnet() -> WordNet:
    wordnet: WordNet = {}
    for path in debian_files(WORDNET):
        if match := re.fullmatch(r"index\.(noun|verb|adj|adv)", path.name):
            for line in path.read_text(encoding="utf-8").splitlines():
                if not line.startswith(" "):  # The licence at the top is indented.
                    wordnet.setdefault(line.split()[0], set()).add(match[1])
    return wordnet


def read_rude() -> set[str]:
    """Return the words that cuss rates 2 (likely profane), and every word in naughty-words."""
    return read_cuss("index.js") | read_naughty_words("en.json")


def zipf(word: str) -> float:
    # This is imported here so that tests can load the module without the build's packages.
    from wordfreq import zipf_frequency  # type: ignore[import-not-found]

    return float(zipf_frequency(word, "en"))


def lemmas(word: str) -> set[str]:
    """Return the dictionary forms of a word. For example, FOUND gives FIND and FOUND."""
    from lemminflect import getAllLemmas  # type: ignore[import-not-found]

    return {lemma for forms in getAllLemmas(word).values() for lemma in forms}


def stems(word: str, suffix: str) -> set[str]:
    """Return the possible stems of a word without this suffix.

    For -ED, the results for BAKED, TRIED and HOPPED include BAKE, TRY and HOP.
    """
    if not word.endswith(suffix):
        return set()
    stem = word.removesuffix(suffix)
    found = {stem}
    if suffix != "s":
        found |= {stem + "e", re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)}
    return found


def is_inflected(word: str, wordnet: WordNet) -> bool:
    """Return whether a word is only a regular form of another, which would make a dull secret."""
    bases = lemmas(word)
    parts = wordnet.get(word, set())
    plural_or_past = stems(word, "s") | stems(word, "es") | stems(word, "ed")
    if word.endswith("eed") and word in bases:  # FEED is not just the past tense of FEE.
        return False
    if plural_or_past & bases:
        return True
    # lemminflect lacks the rarer words, so try WordNet's headwords as stems too.
    if plural_or_past & wordnet.keys() and not parts and word not in bases:
        return True
    if (stems(word, "er") | stems(word, "est")) & bases:
        return not parts & {"noun", "verb"}
    if stems(word, "ing") & bases:
        return not parts & {"noun", "adj"}
    return False


def is_headword(word: str, wordnet: WordNet) -> bool:
    """Return whether a dictionary would list the word. This rejects junk such as HES and MES."""
    # WordNet omits irregular forms (WROTE) and function words (THEIR).
    return (
        word in wordnet or bool(lemmas(word) & wordnet.keys()) or zipf(word) >= FUNCTION_WORD_ZIPF
    )


def familiar_words() -> set[str]:
    spellings = "(english|american)-words"
    common = playable(read_scowl(spellings, COMMON_LEVEL))
    # A word that is also a name may be frequent only because of the name.
    names = {name.lower() for name in read_scowl(".+-(upper|proper-names)", FAMILIAR_LEVEL)}
    rarer = playable(read_scowl(spellings, FAMILIAR_LEVEL)) - common - names
    return {word for word in common if zipf(word) >= COMMON_ZIPF} | {
        word for word in rarer if zipf(word) >= FAMILIAR_ZIPF
    }


def rare_long_words(words: set[str]) -> set[str]:
    """Return the long words that are not among the most frequent of their length."""
    ranked = sorted(words, key=lambda word: (-zipf(word), word))
    rare: set[str] = set()
    for length in LONG_LENGTHS:
        rare.update([word for word in ranked if len(word) == length][LONG_SECRETS:])
    return rare


def build() -> None:
    letterpress = playable(json.loads(read_npm(LETTERPRESS, "index.json")))
    scowl = playable(read_scowl(".+-words", GUESS_LEVEL))
    guesses = (letterpress | scowl | read_labelled_list("extras")) - read_labelled_list("slurs")

    wordnet = read_wordnet()
    candidates = {
        word
        for word in (familiar_words() & letterpress) - read_rude()
        if is_headword(word, wordnet) and not is_inflected(word, wordnet)
    }
    # The cut comes before the labelled lists, so that an exclusion never lets an unread word in.
    unfit = read_labelled_list("exclusions") | read_labelled_list("sensitive")
    secrets = ((candidates - rare_long_words(candidates)) & guesses) - unfit

    for length in LENGTHS:
        for kind, words in (("guesses", guesses), ("secrets", secrets)):
            chosen = [word for word in words if len(word) == length]
            write_lines("en", f"{kind}-{length}", chosen)
            print(f"en/{kind}-{length}.txt: {len(chosen):,} words")
    known = playable(read_scowl(".+-words", FAMILIAR_LEVEL)) & guesses
    everyday = sorted(word for word in known - secrets - read_rude() if zipf(word) >= EVERYDAY_ZIPF)
    write_lines("en", "everyday", everyday)
    meanings.build(secrets, debian_files(WORDNET))
