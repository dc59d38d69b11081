"""One language's letters, recipe and frequencies, which every step of its build needs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.game.language import Language
from wordlists.build import hunspell
from wordlists.build.corpora import frequencies
from wordlists.build.files import LENGTHS
from wordlists.build.recipe import Recipe


@dataclass(frozen=True)
class Lexicon:
    language: Language
    recipe: Recipe

    def zipf(self, spelling: str) -> float:
        return frequencies(self.language.code).get(self.language.lower(spelling).casefold(), 0)

    def playable(self, spellings: Iterable[str]) -> set[str]:
        """Keep the spellings that fit on a board and are not written as names or initials."""
        return {each for each in spellings if len(each) <= LENGTHS[-1] and self._is_playable(each)}

    @cached_property
    def stems(self) -> set[str]:
        return self.playable(stem for stem, _ in hunspell.entries(self.recipe.dictionary))

    def spell_checked(self, spellings: set[str]) -> set[str]:
        """Keep what the dictionary accepts, with a capital wherever a noun needs one."""
        found = hunspell.accepted(self.recipe.dictionary, spellings)
        if self.recipe.capitalised_nouns:
            nouns = {each.capitalize() for each in spellings - found}
            found |= hunspell.accepted(self.recipe.dictionary, nouns)
        return found

    def _is_playable(self, spelling: str) -> bool:
        small = spelling[1:] if self.recipe.capitalised_nouns else spelling
        if not (spelling.isalpha() and small.islower()):
            return False
        word = self.language.fold(spelling)
        return len(word) in LENGTHS and not word.strip(self.language.alphabet)
