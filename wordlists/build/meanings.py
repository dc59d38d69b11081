"""The recipe for en/meanings.txt, which gives each secret's commonest sense in one line."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from wordlists.build.files import ROOT, read_labelled_list, write_lines

MAX_LENGTH = 100
# A definition that is cut shorter than this has usually lost its point.
MIN_CUT_LENGTH = 30

PARTS = ("noun", "adj", "verb", "adv")
# This is the number of WordNet's file of animals.
ANIMALS = "05"
PART_OF_KEY = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
OFFENSIVE_USAGES = {"obscenity", "ethnic_slur", "disparagement"}

CRUDE = re.compile(
    r"\b(sex(?!t)\w*|\w+sexual\w*|erotic\w*|genital\w*|copulat\w*|intercourse|prostitut\w*"
    r"|obscen\w*|vulgar\w*|offensive (term|name|word)s?|derogatory|disparaging|pejorative|slurs?"
    r"|excrement|feces|fecal|urin\w+|defecat\w*|lust\w{0,3}(?<!luster)|lewd\w*|promiscu\w*"
    r"|buttocks|breasts|seduc\w*|effeminate|\w*retard\w*|insane|deformed|crippled"
    r"|negro\w*|savages?|uncivilized"
    r"|primitive people|mentally irregular|dismissive term|stupid|castrated|indecent|virgin)\b"
)
DRUGS = re.compile(r"\b(street names?|marijuana|heroin|cocaine|narcotics?|lsd|illicit drugs?)\b")

# A long definition is cut before a clause, or failing that before a lesser phrase.
BREAKS = (
    r";|:| --? ",
    r",? (?:especially|usually|typically|often|such as|including|used|but|as by|as in)\b",
    r",? (?:that|which|who|whose|where|when|with|having|consisting|containing|by|so as)\b",
    r",? (?:and|or|for|in|to|from|on|as|at)\b",
)
DANGLING = re.compile(
    r"\b(a|an|the|of|or|and|to|in|on|by|for|with|from|as|at|is|are|be|that|which|who|such|so"
    r"|its|their|especially|usually|typically|often|used|having|consisting|characterized|marked"
    r"|made|caused|designed|intended|relating|one|more|not|but|can|has|between"
    r"|produced|worn|order|thought|spread)$"
)


@dataclass(frozen=True)
class Synset:
    words: tuple[str, ...]
    definition: str
    is_animal: bool
    links: int
    """The number of its relations to other synsets."""
    usages: tuple[str, ...]
    """The offsets of the nouns that label its usage, such as "obscenity"."""


@dataclass(frozen=True)
class Sense:
    part: str
    number: int
    uses: int
    """How often this sense was tagged in WordNet's sample of texts."""
    synset: Synset


def read_rows(path: Path) -> Iterator[str]:
    """Read a WordNet file without the licence at its top, which is indented."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line for line in lines if not line.startswith(" "))


def read_synsets(path: Path) -> dict[str, Synset]:
    synsets = {}
    for line in read_rows(path):
        head, gloss = line.split("|", 1)
        fields = head.split()
        words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
        synsets[fields[0]] = Synset(
            words=tuple(word.partition("(")[0] for word in words),
            definition=without_examples(gloss),
            is_animal=fields[1] == ANIMALS,
            links=int(fields[4 + 2 * len(words)]),
            usages=tuple(re.findall(r";u (\d+)", head)),
        )
    return synsets


def without_examples(gloss: str) -> str:
    text = gloss.partition('"')[0].replace("`", "'")
    if text.count("(") > text.count(")"):
        text = text[: text.rindex("(")]
    text = re.sub(r"\b(e\.g\.|as in|such as|for example)[ ,:]*$", "", text)
    return " ".join(re.sub(" ?;", "; ", text).split()).strip(" ;:,")


def prominence(word: str, sense: Sense) -> float:
    """Estimate how familiar a sense is, for when the tag counts tie.

    WordNet's order is then nearly arbitrary: its first sense of CHESS is a weed. A familiar sense
    tends to have many relations, and to list the word first among its synonyms.
    """
    synset = sense.synset
    score = math.log2(1 + synset.links) + 2 * (synset.words[0] == word) + 1.5 * synset.is_animal
    return score + (sense.part != "verb") - 0.3 * sense.number


def read_senses(files: dict[str, Path]) -> dict[str, list[Sense]]:
    """Read each word's senses, commonest first, without names, symbols or offensive usages."""
    uses = {}
    for line in read_rows(files["cntlist.rev"]):
        key, sense_number, count = line.split()
        word, _, position = key.partition("%")
        uses[word, PART_OF_KEY[position[0]], int(sense_number)] = int(count)

    synsets = {part: read_synsets(files[f"data.{part}"]) for part in PARTS}
    offensive = {key for key, each in synsets["noun"].items() if OFFENSIVE_USAGES & {*each.words}}
    senses: dict[str, list[Sense]] = {}
    for part in PARTS:
        for line in read_rows(files[f"index.{part}"]):
            word, _, count, *rest = line.split()
            for number, offset in enumerate(rest[-int(count) :], start=1):
                synset = synsets[part][offset]
                # A synset writes names and chemical symbols with capitals, so they do not match.
                if word in synset.words and offensive.isdisjoint(synset.usages):
                    sense = Sense(part, number, uses.get((word, part, number), 0), synset)
                    senses.setdefault(word, []).append(sense)
    for word, found in senses.items():
        found.sort(key=lambda sense: (-sense.uses, -prominence(word, sense)))
    return senses


def read_irregular_forms(files: dict[str, Path]) -> dict[str, list[tuple[str, str]]]:
    """Map each irregular form to its lemmas, each with its part of speech."""
    forms: dict[str, list[tuple[str, str]]] = {}
    for part in ("verb", "noun"):
        for line in read_rows(files[f"{part}.exc"]):
            form, *lemmas = line.split()
            forms.setdefault(form, []).extend((each, part) for each in lemmas if each != form)
    # WordNet leaves these plurals to a rule.
    for line in read_rows(files["index.noun"]):
        if (noun := line.split()[0]).endswith("man"):
            forms.setdefault(noun.removesuffix("man") + "men", [(noun, "noun")])
    return forms


def shorten(text: str, limit: int) -> str:
    """Fit a definition to the limit, without cutting inside a word or a bracket."""
    if len(text) <= limit:
        return text
    text = re.sub(r" ?\([^()]*\)", "", text).strip(" ;:,")
    if len(text) <= limit:
        return text
    for pattern in BREAKS:
        shortest = 1 if pattern == BREAKS[0] else MIN_CUT_LENGTH
        mark = "" if pattern in BREAKS[:2] else "..."
        for match in reversed(list(re.finditer(pattern, text))):
            start = text[: match.start()].rstrip(" ;:,")
            if shortest <= len(start) <= limit - len(mark) and not DANGLING.search(start):
                return start + mark
    return text[: limit - 2].rpartition(" ")[0].rstrip(" ;:,") + "..."


class Dictionary:
    def __init__(self, wordnet_files: Iterable[Path]) -> None:
        files = {path.name: path for path in wordnet_files}
        self._senses = read_senses(files)
        self._forms = read_irregular_forms(files)
        self._mature = read_labelled_list("mature")
        self._rude = {
            word for name in ("slurs", "profanity", "rude") for word in read_labelled_list(name)
        }

    def meaning(self, word: str) -> str | None:
        own = self._clean_senses(word)
        if not own or not (own[0].uses or word.endswith("ing")):
            for lemma, part in self._forms.get(word, []):
                senses = [each for each in self._clean_senses(lemma) if each.part == part]
                if senses and (senses[0].uses or not own):
                    label = f"({'plural' if part == 'noun' else 'form'} of {lemma}) "
                    return label + shorten(senses[0].synset.definition, MAX_LENGTH - len(label))
        return shorten(own[0].synset.definition, MAX_LENGTH) if own else None

    def _clean_senses(self, word: str) -> list[Sense]:
        return [each for each in self._senses.get(word, []) if self._is_clean(word, each.synset)]

    def _is_clean(self, word: str, synset: Synset) -> bool:
        text = synset.definition.lower()
        if not text or CRUDE.search(text) or not self._rude.isdisjoint(re.findall("[a-z]+", text)):
            return False
        return word in self._mature or not DRUGS.search(text)


def read_written_meanings() -> dict[str, str]:
    """Read the model-written meanings, which take the place of WordNet's."""
    lines = (ROOT / "en" / "written-meanings.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.partition(" ") for line in lines if line and not line.startswith("#"))
    return {word: meaning for word, _, meaning in rows}


def build(secrets: set[str], wordnet_files: Iterable[Path]) -> None:
    dictionary, written = Dictionary(wordnet_files), read_written_meanings()
    meanings = {word: written.get(word) or dictionary.meaning(word) for word in secrets}
    lines = [f"{word} {meaning}" for word, meaning in meanings.items() if meaning]
    write_lines("en", "meanings", lines)
    print(f"en/meanings.txt: {len(lines):,} of {len(secrets):,} secrets")
