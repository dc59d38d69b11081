"""Rules: a set of valid codes and a feedback function. These are Word Code's own."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import ClassVar, Protocol

from bot.game.errors import BadOption, Unlisted, WrongLength
from bot.game.marks import ABSENT, RIGHT, Row, mark
from bot.game.typed import read_word

LENGTHS = (3, 4, 5, 6)
LIMITS = (6, 8, 10, 12)
MAX_LIMIT = 20
"""The most guesses in any variant: a board has room for no more."""
TRIED = "?"
"""What is known of a played letter where the feedback does not say which letter earned what."""


class Lexicon(Protocol):
    def guesses(self, length: int) -> frozenset[str]: ...

    def secrets(self, length: int) -> tuple[str, ...]: ...

    def slurs(self) -> frozenset[str]: ...


@dataclass(frozen=True)
class Rules:
    """A variant subclasses this and overrides what differs. Its fields are stored with a puzzle."""

    name: ClassVar[str] = "word"
    title: ClassVar[str] = "Word Code"
    noun: ClassVar[str] = "word"
    unit: ClassVar[str] = "letters"
    lengths: ClassVar[tuple[int, ...]] = LENGTHS
    positional: ClassVar[bool] = True
    """Whether each mark belongs to the letter above it."""
    ranked: ClassVar[bool] = True
    """Whether games count on leaderboards."""

    length: int = 4
    limit: int = 10
    hard: bool = False

    def validate(self) -> None:
        if self.length not in self.lengths:
            raise BadOption(f"{self.title} is played with {self.sizes()}.")
        if self.hard and not self.positional:
            raise BadOption(
                f"{self.title} has no hard mode: its feedback is a count, "
                f"which does not say what must be used again."
            )

    def sizes(self) -> str:
        low, high = min(self.lengths), max(self.lengths)
        return f"{low} {self.unit}" if low == high else f"{low} to {high} {self.unit}"

    def extras(self) -> list[str]:
        """What a player must be told beyond the length and the limit."""
        return ["hard mode"] if self.hard else []

    @property
    def alphabet(self) -> str:
        return ascii_lowercase

    def guesses(self, lexicon: Lexicon) -> Collection[str]:
        """Every valid code."""
        return lexicon.guesses(self.length)

    def secrets(self, lexicon: Lexicon) -> Sequence[str]:
        """The codes that the bot draws from."""
        return lexicon.secrets(self.length)

    def read(self, text: str) -> str:
        """The code that this text spells, valid or not."""
        return read_word(text)

    def check(self, code: str, lexicon: Lexicon) -> None:
        """Refuse a code that is not valid, naming the cause."""
        if code in lexicon.slurs():
            raise Unlisted("That word isn't allowed here. Try another.")
        self.check_length(code)
        if code not in self.guesses(lexicon):
            raise Unlisted(f"{code.upper()} isn't in the word list. Try another word.")

    def check_length(self, code: str) -> None:
        if len(code) != self.length:
            raise WrongLength(f"This game takes {self.length} {self.unit}, not {len(code)}.")

    def reveal(self, marks: str) -> str:
        """How much of the full marks the player is shown. Only a win is all G."""
        return marks

    def feedback(self, secret: str, guess: str) -> str:
        return self.reveal(mark(secret, guess))

    def given(self, secret: str) -> str:
        """The start of the secret that is shown before the first guess."""
        return ""

    def known(self, rows: Iterable[Row]) -> dict[str, str]:
        """The best mark that each played letter has earned."""
        known: dict[str, str] = {}
        for guess, marks in rows:
            for letter, kind in zip(guess, marks, strict=True):
                if letter not in known or kind == RIGHT or known[letter] == ABSENT:
                    known[letter] = kind
        return known if self.positional else dict.fromkeys(known, TRIED)
