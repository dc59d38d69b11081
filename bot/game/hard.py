"""In hard mode, green letters must stay in place and every revealed letter must be used again."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.game.errors import BreaksHardMode
from bot.game.language import ENGLISH, Language
from bot.game.marks import ABSENT, RIGHT, Row


@dataclass(frozen=True)
class Demands:
    """What the rows so far require of the next guess."""

    placed: dict[int, str]
    """The letter that must be at each place, counting places from 0."""
    counts: Counter[str]
    """The fewest times that each letter must appear."""

    @classmethod
    def of(cls, rows: Iterable[Row], given: str = "") -> "Demands":
        """`given` is the start of the secret, if the rules show it. It counts as green."""
        placed = dict(enumerate(given))
        counts: Counter[str] = Counter()
        for guess, marks in rows:
            placed |= {place: guess[place] for place, kind in enumerate(marks) if kind == RIGHT}
            counts |= Counter(guess[place] for place, kind in enumerate(marks) if kind != ABSENT)
        return cls(placed, counts)

    def check(self, guess: str, language: Language = ENGLISH) -> None:
        for place, letter in sorted(self.placed.items()):
            if guess[place] != letter:
                raise BreaksHardMode(
                    f"Hard mode: letter {place + 1} must be {language.upper(letter)}."
                )
        for letter, count in self.counts.items():
            if guess.count(letter) < count:
                need = language.upper(letter)
                if count > 1:
                    need = f"{'two' if count == 2 else count} {need}s"
                raise BreaksHardMode(f"Hard mode: your guess must use {need}, as revealed.")
