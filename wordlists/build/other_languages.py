"""The recipe for every language but English. Each folder's `recipe.toml` fills in the details."""

from importlib.metadata import version
from pathlib import Path
from typing import TypedDict

from wordlists.build.cache import remembered
from wordlists.build.candidates import candidates
from wordlists.build.files import read_labelled_list, write_by_length, write_lines
from wordlists.build.guesses import checked_spellings, is_junk, listed_spellings, regional_spellings
from wordlists.build.lexicon import Lexicon
from wordlists.build.recipe import read_recipe
from wordlists.build.spellings import best_spellings, with_optional_letters
from wordlists.languages import language

NEVER_SECRETS = ("exclusions", "slurs", "sensitive", "profanity", "rude")


class Gathered(TypedDict):
    """What the sources give, before any model-labelled file is applied."""

    guesses: list[str]
    candidates: list[str]
    spellings: dict[str, str]


def build(code: str) -> None:
    lexicon = Lexicon(language(code), read_recipe(code))
    gathered = remembered(_inputs(lexicon), lambda: _gather(lexicon))
    extras = _labelled_spellings("extras", lexicon)
    additions = _labelled_spellings("additions", lexicon)
    guesses = {*gathered["guesses"], *extras, *additions} - read_labelled_list("slurs", code)
    unfit = {word for name in NEVER_SECRETS for word in read_labelled_list(name, code)}
    spellings = gathered["spellings"] | extras | additions
    spellings |= _labelled_spellings("corrections", lexicon)

    write_by_length(code, "guesses", guesses)
    write_by_length(code, "secrets", {*gathered["candidates"], *additions} - unfit)
    differing = (word for word in guesses if spellings.get(word, word) != word)
    write_lines(code, "spellings", (f"{word} {spellings[word]}" for word in differing))


def _labelled_spellings(name: str, lexicon: Lexicon) -> dict[str, str]:
    """Read a model-labelled file of dictionary spellings, and key each by its folded word."""
    spellings = sorted(read_labelled_list(name, lexicon.language.code))
    return {lexicon.language.fold(each): each for each in spellings}


def _gather(lexicon: Lexicon) -> Gathered:
    checked = checked_spellings(lexicon)
    listed = listed_spellings(lexicon) | regional_spellings(lexicon, checked)
    best = best_spellings(lexicon, checked, listed)
    chosen = {
        word: with_optional_letters(lexicon, spelling, best[word])
        for word, spelling in candidates(lexicon).items()
    }
    known = {word: spelling for word, spelling in best.items() if lexicon.zipf(spelling)}
    return {
        "guesses": [*chosen, *(word for word in best if not is_junk(word, lexicon))],
        "candidates": list(chosen),
        "spellings": known | chosen,
    }


def _inputs(lexicon: Lexicon) -> str:
    """Describe all that `_gather` depends on, so that a change to any of it gathers afresh."""
    modules = sorted(Path(__file__).parent.glob("*.py"))
    code = [path.read_text(encoding="utf-8") for path in modules]
    return repr((lexicon, version("wordfreq"), version("simplemma"), code))
