"""What a language's `recipe.toml` may say."""

import tomllib
from dataclasses import dataclass, field

from wordlists.build.files import ROOT


@dataclass(frozen=True)
class WordList:
    """A list of further guesses, which is one file of a pinned npm or Debian package."""

    file: str
    npm: str = ""
    debian: str = ""
    encoding: str = "utf-8"
    pattern: str = r"^\S+"
    """The regular expression that finds the words, unless the file is a JSON array."""


@dataclass(frozen=True)
class Recipe:
    dictionary: str
    """The pinned npm package that holds Hunspell's `index.aff` and `index.dic`."""
    vowels: str
    """The folded letters of which a word needs one, which keeps many abbreviations out."""
    secret_zipf: float = 3.0
    """The lowest Zipf frequency of a secret. 3 is one use in a million words."""
    capitalised_nouns: bool = False
    """Whether ordinary nouns begin with a capital, as they do in German."""
    optional_letters: str = ""
    """The letters that a dictionary writes but that most text folds, such as the Russian ё."""
    variants: dict[str, str] = field(default_factory=dict)
    """Each letter that some regions write another way, such as ß as ss. Both forms are guesses."""
    naughty_words: str = ""
    """This language's file in naughty-words, if it has one."""
    cuss: str = ""
    """This language's file in cuss, if it has one."""
    word_lists: list[WordList] = field(default_factory=list)


def read_recipe(code: str) -> Recipe:
    fields = tomllib.loads((ROOT / code / "recipe.toml").read_text(encoding="utf-8"))
    word_lists = [WordList(**each) for each in fields.pop("word_lists", [])]
    return Recipe(**fields, word_lists=word_lists)
