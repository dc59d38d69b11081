"""The recipe for every language but English. Each folder's `recipe.toml` fills in the details."""

from importlib.metadata import version
from pathlib import Path
from typing import TypedDict

from wordlists.build.cache import remembered
from wordlists.build.candidates import candidates
from wordlists.build.files import read_labelled_list, write_by_length, write_lines
from wordlists.build.guesses import (
    checked_spellings,
    is_junk,
    listed_spellings,
    regional_spellings,
    simplemma_spellings,
)
from wordlists.build.lexicon import Lexicon
from wordlists.build.recipe import read_recipe
from wordlists.build.spellings import best_spellings, with_optional_letters
from wordlists.languages import language
from wordlists.word_list import SIMPLEMMA

NEVER_SECRETS = ("exclusions", "slurs", "sensitive", "profanity", "rude")
ENGLISH_MODULES = ("english", "meanings")


class Gathered(TypedDict):
    """What the sources give, before any model-labelled file is applied."""

    guesses: list[str]
    candidates: list[str]
    spellings: dict[str, str]
    simplemma_guesses: list[str]
    """The guesses that no other source has."""
    simplemma_spellings: dict[str, str]
    """The spellings that no other source has, even where another has the folded word."""


def build(code: str) -> None:
    lexicon = Lexicon(language(code), read_recipe(code))
    gathered = remembered(_inputs(lexicon), lambda: _gather(lexicon))
    extras = _labelled_spellings("extras", lexicon)
    additions = _labelled_spellings("additions", lexicon)
    slurs = read_labelled_list("slurs", code)
    guesses = {*gathered["guesses"], *extras, *additions} - slurs
    simplemma_guesses = set(gathered["simplemma_guesses"]) - guesses - slurs
    unfit = {word for name in NEVER_SECRETS for word in read_labelled_list(name, code)}
    labelled = extras | additions | _labelled_spellings("corrections", lexicon)

    write_by_length(code, "guesses", guesses)
    write_by_length(code, "guesses", simplemma_guesses, SIMPLEMMA)
    write_by_length(code, "secrets", {*gathered["candidates"], *additions} - unfit)
    accepted = guesses | simplemma_guesses
    _write_spellings(code, "spellings", gathered["spellings"] | labelled, accepted)
    unlabelled = accepted - labelled.keys()
    _write_spellings(code, f"spellings{SIMPLEMMA}", gathered["simplemma_spellings"], unlabelled)


def _write_spellings(code: str, name: str, spellings: dict[str, str], words: set[str]) -> None:
    """Write the spellings of these words, where they differ from the tiles."""
    differing = (word for word in words if spellings.get(word, word) != word)
    write_lines(code, name, (f"{word} {spellings[word]}" for word in differing))


def _labelled_spellings(name: str, lexicon: Lexicon) -> dict[str, str]:
    """Read a model-labelled file of dictionary spellings, and key each by its folded word."""
    spellings = sorted(read_labelled_list(name, lexicon.language.code))
    return {lexicon.language.fold(each): each for each in spellings}


def _gather(lexicon: Lexicon) -> Gathered:
    checked = checked_spellings(lexicon)
    listed = listed_spellings(lexicon) | regional_spellings(lexicon, checked)
    only_simplemma = simplemma_spellings(lexicon) - checked - listed
    best = best_spellings(lexicon, checked, listed | only_simplemma)
    chosen = {
        word: with_optional_letters(lexicon, spelling, best[word])
        for word, spelling in candidates(lexicon).items()
    }
    known = {word: spelling for word, spelling in best.items() if lexicon.zipf(spelling)}
    borrowed = {
        word: spelling
        for word, spelling in known.items()
        if spelling in only_simplemma and word not in chosen
    }
    words = {word for word in best if not is_junk(word, lexicon)}
    mergeable = (words & set(map(lexicon.language.fold, checked | listed))) | chosen.keys()
    return {
        "guesses": sorted(mergeable),
        "candidates": list(chosen),
        "spellings": {word: known[word] for word in known.keys() - borrowed.keys()} | chosen,
        "simplemma_guesses": sorted(words - mergeable),
        "simplemma_spellings": borrowed,
    }


def _inputs(lexicon: Lexicon) -> str:
    """Describe all that `_gather` depends on, so that a change to any of it gathers afresh."""
    modules = sorted(Path(__file__).parent.glob("*.py"))
    code = [path.read_text("utf-8") for path in modules if path.stem not in ENGLISH_MODULES]
    return repr((lexicon, version("wordfreq"), version("simplemma"), code))
