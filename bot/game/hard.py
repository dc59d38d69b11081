"""In hard mode, green letters must stay in place and every revealed letter must be used again."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.game.errors import BreaksHardMode
from bot.game.language import ENGLISH, Language
from bot.game.marks import ABSENT, RIGHT, Row
from bot.game.messages import Plural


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
                    "Hard mode: letter {place} must be {letter}.",
                    place=place + 1,
                    letter=language.upper(letter),
                )
        for letter, count in self.counts.items():
            if guess.count(letter) < count:
                raise _missing_letter(language.upper(letter), count)


def _missing_letter(letter: str, times: int) -> BreaksHardMode:
    if times == 1:
        return BreaksHardMode(
            "Hard mode: your guess must use {letter}, as revealed.", letter=letter
        )
    if times == 2:
        return BreaksHardMode(
            "Hard mode: your guess must use two {letter}s, as revealed.", letter=letter
        )
    return BreaksHardMode(
        Plural(
            "Hard mode: your guess must use {count} {letter}, as revealed.",
            "Hard mode: your guess must use {count} {letter}s, as revealed.",
            times,
            letter=letter,
        )
    )
