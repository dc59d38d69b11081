"""The rules of Word Code itself, which are also the base class of every variant."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import ClassVar, Protocol

from bot.game.errors import BadOption, NotACode, Unlisted, WrongLength
from bot.game.marks import ABSENT, RIGHT, Row, mark
from bot.game.typed import fold, read_word

LENGTHS = (3, 4, 5, 6)
LIMITS = (6, 8, 10, 12)
MAX_LIMIT = 20
"""No variant may allow more guesses than this, because a board has no room for more rows."""
TRIED = "?"
"""The mark for a played letter in a variant whose feedback is only a count."""


class Lexicon(Protocol):
    """A source of word lists. The `wordlists` package is one."""

    def guesses(self, length: int) -> frozenset[str]: ...

    def secrets(self, length: int) -> tuple[str, ...]: ...

    def slurs(self) -> frozenset[str]: ...


def everyday_words(lexicon: Lexicon) -> frozenset[str]:
    """Return the well-known guesses that are never secrets. The `everyday` method is optional."""
    return frozenset(lexicon.everyday()) if hasattr(lexicon, "everyday") else frozenset()


def sensitive_words(lexicon: Lexicon) -> frozenset[str]:
    """Return the valid guesses that double as slurs. A lexicon's `sensitive` method is optional."""
    return frozenset(lexicon.sensitive()) if hasattr(lexicon, "sensitive") else frozenset()


@dataclass(frozen=True)
class Rules:
    """Rules say which codes are valid and what feedback a guess gets.

    A variant subclasses this and overrides what differs. The fields are stored by name with each
    puzzle, so renaming one would break stored games.
    """

    name: ClassVar[str] = "word"
    title: ClassVar[str] = "Word Code"
    noun: ClassVar[str] = "word"
    unit: ClassVar[str] = "letters"
    lengths: ClassVar[tuple[int, ...]] = LENGTHS
    positional: ClassVar[bool] = True
    """Whether each mark refers to the letter at the same place. If not, only counts are shown."""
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
                f"{self.title} has no hard mode: its feedback is only a count, "
                f"so it doesn't show which {self.unit} you would have to reuse."
            )

    def sizes(self) -> str:
        """Describe the allowed lengths, for example "3 to 6 letters"."""
        low, high = min(self.lengths), max(self.lengths)
        return f"{low} {self.unit}" if low == high else f"{low} to {high} {self.unit}"

    def extras(self) -> list[str]:
        """List the options to show the player, other than the length and the guess limit."""
        return ["hard mode"] if self.hard else []

    @property
    def alphabet(self) -> str:
        return ascii_lowercase

    def guesses(self, lexicon: Lexicon) -> Collection[str]:
        """Return every code that is accepted as a guess."""
        return lexicon.guesses(self.length)

    def secrets(self, lexicon: Lexicon) -> Sequence[str]:
        """Return the codes from which the bot chooses a secret."""
        return lexicon.secrets(self.length)

    def read(self, text: str) -> str:
        """Convert typed text to a code. Use `check` to find out whether the code is valid."""
        return read_word(text)

    def is_bare_guess(self, text: str) -> bool:
        """Return whether a chat message is one code of the right length, and nothing else."""
        try:
            return self.is_unpunctuated(text) and len(self.read(text)) == self.length
        except NotACode:
            return False

    def is_unpunctuated(self, text: str) -> bool:
        return fold(text).isalpha()

    def check(self, code: str, lexicon: Lexicon) -> None:
        """Raise a `Refusal` that names the cause if the code is not a valid guess."""
        if code in lexicon.slurs():
            raise Unlisted("That word isn't allowed here. Try another.")
        self.check_length(code)
        if code not in self.guesses(lexicon):
            raise Unlisted(f"{code.upper()} isn't in the word list. Try another word.")

    def check_length(self, code: str) -> None:
        if len(code) != self.length:
            raise WrongLength(f"This game takes {self.length} {self.unit}, not {len(code)}.")

    def reveal(self, marks: str) -> str:
        """Convert the full marks to those that the player is shown. Only a win may be all G."""
        return marks

    def feedback(self, secret: str, guess: str) -> str:
        return self.reveal(mark(secret, guess))

    def given(self, secret: str) -> str:
        """Return the first letters of the secret, if the player sees any before guessing."""
        return ""

    def known(self, rows: Iterable[Row]) -> dict[str, str]:
        """Return the best mark that each played letter has earned, or TRIED if that is hidden."""
        known: dict[str, str] = {}
        for guess, marks in rows:
            for letter, kind in zip(guess, marks, strict=True):
                if letter not in known or kind == RIGHT or known[letter] == ABSENT:
                    known[letter] = kind
        return known if self.positional else dict.fromkeys(known, TRIED)
