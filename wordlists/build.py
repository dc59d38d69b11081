# /// script
# requires-python = ">=3.11"
# dependencies = ["lemminflect==0.2.3", "wordfreq==3.1.1"]
# ///
"""Rebuild the guesses and secrets in en/ from pinned packages. CREDITS.md says how to run it.

The bot never imports this module: it reads the committed lists.
"""

import json
import re
import subprocess
import tarfile
import tempfile
import unicodedata
from collections.abc import Iterable
from pathlib import Path

LISTS = Path(__file__).parent / "en"
LENGTHS = range(3, 7)

NPM_PINS = {"an-array-of-english-words": "2.0.0", "cuss": "2.2.0", "naughty-words": "1.2.0"}
DEBIAN_PINS = {"scowl": "2020.12.07", "wordnet-base": "3.0"}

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


def run(*command: str) -> str:
    try:
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(
            f"`{' '.join(command)}` failed: {error}\nCREDITS.md lists what a rebuild needs."
        ) from error


def read_npm(package: str, name: str) -> str:
    """Read one file of a pinned npm package, which is downloaded but never installed or run."""
    with tempfile.TemporaryDirectory() as folder:
        pinned = f"{package}@{NPM_PINS[package]}"
        tarball = run("npm", "pack", "--silent", "--pack-destination", folder, pinned).strip()
        with tarfile.open(Path(folder, tarball)) as archive:
            member = archive.extractfile(f"package/{name}")
            if member is None:
                raise SystemExit(f"{name} is not a file in {pinned}. Check NPM_PINS.")
            return member.read().decode()


def debian_files(package: str) -> list[Path]:
    """List the files of an installed Debian package. Exit if it is not the pinned version."""
    version = run("dpkg-query", "--show", "--showformat=${source:Upstream-Version}", package)
    if version != DEBIAN_PINS[package]:
        raise SystemExit(f"Found {package} {version}. Install {DEBIAN_PINS[package]} instead.")
    return [Path(line) for line in run("dpkg-query", "--listfiles", package).splitlines()]


def read_scowl(category: str, level: int) -> set[str]:
    """Read the words up to `level` from the SCOWL files that match the pattern `category`."""
    words: set[str] = set()
    for path in debian_files("scowl"):
        match = re.fullmatch(rf"(?:{category})\.(?P<level>\d+)", path.name)
        if match and int(match["level"]) <= level:
            words.update(path.read_text(encoding="utf-8").split())
    return words


def read_wordnet() -> WordNet:
    wordnet: WordNet = {}
    for path in debian_files("wordnet-base"):
        if match := re.fullmatch(r"index\.(noun|verb|adj|adv)", path.name):
            for line in path.read_text(encoding="utf-8").splitlines():
                if not line.startswith(" "):  # The licence at the top is indented.
                    wordnet.setdefault(line.split()[0], set()).add(match[1])
    return wordnet


def read_labelled_list(name: str) -> set[str]:
    """Read one of the model-labelled files in en/, skipping its comments."""
    text = (LISTS / f"{name}.txt").read_text(encoding="utf-8")
    return set(re.sub("#.*", "", text).split())


def read_rude() -> set[str]:
    """Return the words that cuss rates 2 (likely profane), and every word in naughty-words."""
    cuss = re.findall(r"^  '?([a-z]+)'?: 2,?$", read_npm("cuss", "index.js"), re.MULTILINE)
    return {*cuss, *json.loads(read_npm("naughty-words", "en.json"))}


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


def write(kind: str, words: set[str]) -> None:
    for length in LENGTHS:
        chosen = sorted(word for word in words if len(word) == length)
        path = LISTS / f"{kind}-{length}.txt"
        path.write_text("\n".join(chosen) + "\n", encoding="utf-8", newline="\n")
        print(f"{path.name}: {len(chosen):,} words")


def main() -> None:
    letterpress = playable(json.loads(read_npm("an-array-of-english-words", "index.json")))
    scowl = playable(read_scowl(".+-words", GUESS_LEVEL))
    guesses = (letterpress | scowl | read_labelled_list("extras")) - read_labelled_list("slurs")

    wordnet = read_wordnet()
    unfit = read_rude() | read_labelled_list("exclusions") | read_labelled_list("sensitive")
    candidates = (familiar_words() & letterpress & guesses) - unfit
    secrets = {
        word
        for word in candidates
        if is_headword(word, wordnet) and not is_inflected(word, wordnet)
    }

    write("guesses", guesses)
    write("secrets", secrets)
    known = playable(read_scowl(".+-words", FAMILIAR_LEVEL)) & guesses
    everyday = sorted(word for word in known - secrets - read_rude() if zipf(word) >= EVERYDAY_ZIPF)
    (LISTS / "everyday.txt").write_text("\n".join(everyday) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
