"""A language's letters: how typed text is read, how a word is shown, and its keyboard."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, product
from string import ascii_lowercase
from urllib.parse import quote

from bot.game.errors import NotACode
from bot.game.typed import MAX_TYPED, fold

MAX_READINGS = 64
Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Language:
    """Each folder of `wordlists` describes one in its `language.toml`. The defaults are English."""

    code: str = "en"
    name: str = field(default="English", compare=False)
    own_name: str = field(default="English", compare=False)
    invitation: str = field(default="Play in English", compare=False)
    """The label of the button that offers this language to its speakers."""
    alphabet: str = field(default=ascii_lowercase, compare=False)
    """The letters that have tiles of their own. Any other letter loses its accent."""
    keyboard: tuple[str, ...] = field(default=("qwertyuiop", "asdfghjkl", "zxcvbnm"), compare=False)
    dictionary: str = field(default="https://en.wiktionary.org/wiki/{}#English", compare=False)
    capitals: Pairs = field(default=(), compare=False)
    """Each letter whose capital is not the usual one, with that capital."""
    expansions: Pairs = field(default=(), compare=False)
    """Each letter that is always read as others, such as œ as oe."""
    stand_ins: Pairs = field(default=(), compare=False)
    """Each letter that people may type as two others, such as ü as ue."""
    code_page: str = field(default="cp1252", compare=False)
    """The encoding in which Windows saves this language's text when it does not use Unicode."""

    @property
    def is_english(self) -> bool:
        return self.code == Language.code

    def lower(self, text: str) -> str:
        """Lower the case and join each accent to its letter, but keep every letter as it is."""
        text = unicodedata.normalize("NFC", text)
        for letter, capital in self.capitals:
            text = text.replace(capital, letter)
        return text.lower()

    def upper(self, word: str) -> str:
        for letter, capital in self.capitals:
            word = word.replace(letter, capital)
        return word.upper()

    def fold(self, text: str) -> str:
        """Lower the case, and drop the accents that are not part of this language's letters."""
        if self.is_english:
            return fold(text)
        text = self.lower(text)
        for letter, others in self.expansions:
            text = text.replace(letter, others)
        # The space, digits and punctuation of ASCII never change.
        return re.sub(f"[^ -@{self.alphabet}]", lambda found: fold(found[0]), text)

    def read_word(self, text: str) -> str:
        """Extract the word from text such as `Sueño.`, `||sueño||` or `s u e ñ o`."""
        letter = f"[{self.alphabet}]"
        # Every repeat is possessive (`*+` or `++`), so matching takes linear time.
        one_word = rf"[\W_]*+({letter}++|{letter}(?:[\s,.-]++{letter})++)[\W_]*+"
        match = re.fullmatch(one_word, self.fold(text)) if len(text) <= MAX_TYPED else None
        if match is None:
            raise self.unreadable()
        return "".join(each for each in match[1] if each in self.alphabet)

    def unreadable(self) -> NotACode:
        if self.is_english:
            return NotACode("Send one word, using only the letters A to Z.")
        return NotACode(
            "Send one word, using only the letters of the {language} alphabet.", language=self
        )

    def readings(self, word: str) -> Iterator[str]:
        """Yield the word as typed, and then with some of its stand-ins read as single letters."""
        if not any(typed in word for _, typed in self.stand_ins):
            return iter([word])
        letters = {typed: letter for letter, typed in self.stand_ins}
        parts = re.split(f"({'|'.join(letters)})", word)
        choices = ([part, letters[part]] if part in letters else [part] for part in parts)
        return map("".join, islice(product(*choices), MAX_READINGS))

    def readings_of_all(self, words: set[str]) -> set[str]:
        """Return the readings of many words. Only the few with a stand-in need any work."""
        varied = {word for _, typed in self.stand_ins for word in words if typed in word}
        return words.union(*map(self.readings, varied))

    def link(self, spelling: str) -> str:
        return self.dictionary.format(quote(spelling))


ENGLISH = Language()
