"""Code Breaker, in which the secret is a row of coloured pegs. Each peg is stored as a letter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import perm
from typing import NamedTuple, overload

from bot.game.errors import BadOption, NotACode, Unlisted
from bot.game.marks import unplaced
from bot.game.messages import N_, Message, Plural
from bot.game.rules import LENGTHS, Lexicon, Rules
from bot.game.typed import MAX_TYPED, fold


class Peg(NamedTuple):
    name: str
    emoji: str
    also: str
    """Other symbols that players may type for this peg."""


BLANK = "x"
PEGS = {
    "r": Peg(N_("red"), "🔴", "🟥❤"),
    "o": Peg(N_("orange"), "🟠", "🟧🧡"),
    "y": Peg(N_("yellow"), "🟡", "🟨💛"),
    "g": Peg(N_("green"), "🟢", "🟩💚"),
    "b": Peg(N_("blue"), "🔵", "🟦💙"),
    "p": Peg(N_("purple"), "🟣", "🟪💜"),
    "n": Peg(N_("brown"), "🟤", "🟫🤎"),
    "c": Peg(N_("cyan"), "💠", "🩵"),
    BLANK: Peg(N_("blank"), "➖", "_"),
}
# Every game has the first four colours.
_MISSING_PEG = {
    "b": N_("This game has no blue peg. It has {pegs}."),
    "p": N_("This game has no purple peg. It has {pegs}."),
    "n": N_("This game has no brown peg. It has {pegs}."),
    "c": N_("This game has no cyan peg. It has {pegs}."),
    BLANK: N_("This game has no blank peg. It has {pegs}."),
}
_SYMBOLS = str.maketrans({each: key for key, peg in PEGS.items() for each in peg.emoji + peg.also})
_NAMES = {peg.name: key for key, peg in PEGS.items()}
_NAME = re.compile(f"({'|'.join(_NAMES)})(?:_circle|_square)?")


@dataclass(frozen=True)
class PegRows(Sequence[str]):
    """Every valid row of pegs. Rows are built on demand, as the largest game has 531,441."""

    alphabet: str
    length: int
    duplicates: bool

    def __len__(self) -> int:
        pegs = len(self.alphabet)
        return int(pegs**self.length) if self.duplicates else perm(pegs, self.length)

    def __contains__(self, code: object) -> bool:
        return (
            isinstance(code, str)
            and len(code) == self.length
            and set(code) <= set(self.alphabet)
            and (self.duplicates or len(set(code)) == self.length)
        )

    @overload
    def __getitem__(self, index: int) -> str: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...

    def __getitem__(self, index: int | slice) -> str | Sequence[str]:
        number = range(len(self))[index]
        if isinstance(number, range):
            return [self[each] for each in number]
        pegs, code = list(self.alphabet), ""
        for _ in range(self.length):
            number, choice = divmod(number, len(pegs))
            code += pegs[choice] if self.duplicates else pegs.pop(choice)
        return code


@dataclass(frozen=True)
class Colours(Rules):
    name = "colours"
    title = N_("Code Breaker")
    noun = "code"
    unit = "pegs"
    lengths = LENGTHS
    positional = False
    uses_words = False
    ranked = False

    colours: int = 6
    duplicates: bool = True
    blanks: bool = False

    def validate(self) -> None:
        super().validate()
        if not 4 <= self.colours <= 8:
            raise BadOption("{game} is played with 4 to 8 colours.", game=Message(self.title))
        if not self.duplicates and self.length > len(self.alphabet):
            raise BadOption(
                Plural(
                    "{count} peg can't differ with so few colours. Allow duplicates, "
                    "add colours or use fewer pegs.",
                    "{count} pegs can't all differ with so few colours. Allow duplicates, "
                    "add colours or use fewer pegs.",
                    self.length,
                )
            )

    @property
    def alphabet(self) -> str:
        return "".join(PEGS)[: self.colours] + BLANK * self.blanks

    def guesses(self, lexicon: Lexicon) -> PegRows:
        return PegRows(self.alphabet, self.length, duplicates=self.duplicates)

    def secrets(self, lexicon: Lexicon) -> PegRows:
        return self.guesses(lexicon)

    def read(self, text: str) -> str:
        named = _NAME.sub(lambda match: _NAMES[match[1]], fold(text[:MAX_TYPED]))
        code = re.sub(r"[\s,.;:|*`!/-]", "", named.translate(_SYMBOLS))
        if not code or len(text) > MAX_TYPED or not set(code) <= PEGS.keys():
            raise self.unreadable()
        return code

    def unreadable(self) -> NotACode:
        return NotACode(
            Plural(
                "Send {count} peg as letters or emoji: {pegs}.",
                "Send {count} pegs as letters or emoji: {pegs}.",
                self.length,
                pegs=self._named_pegs(),
            )
        )

    def is_unpunctuated(self, text: str) -> bool:
        """Several words are a row only if each is one peg. So "go by" is chat."""
        words = fold(text).replace(",", " ").split()
        if len(words) == 1:
            return fold(text).translate(_SYMBOLS).isalpha()
        return all(word in _NAMES or word.translate(_SYMBOLS) in PEGS for word in words)

    def check(self, code: str, lexicon: Lexicon) -> None:
        self.check_length(code)
        for key in code:
            if key not in self.alphabet:
                raise Unlisted(_MISSING_PEG[key], pegs=self._named_pegs())
        if code not in self.guesses(lexicon):
            raise Unlisted("This game has no duplicates: use each peg once.")

    def reveal(self, marks: str) -> str:
        return unplaced(marks)

    def _named_pegs(self) -> list[Message]:
        return [
            # Translators: the letter to type for a peg, and its colour, as in "R red".
            Message("{letter} {colour}", letter=key.upper(), colour=Message(PEGS[key].name))
            for key in self.alphabet
        ]
