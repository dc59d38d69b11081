"""Dodger, in which no secret is picked. Each guess gets the marks that leave the most words."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.game.draw import Choose
from bot.game.errors import BadOption
from bot.game.marks import ELSEWHERE, RIGHT, Row, mark
from bot.game.messages import N_, Plural
from bot.game.rules import MAX_LIMIT, Rules

FEWEST_GUESSES = 4
"""No game on the English words can be won in fewer."""


def preference(marks: str, words_left: int) -> tuple[int, int, int, str]:
    """The dodger gives the marks for which this is least."""
    return -words_left, marks.count(RIGHT), marks.count(ELSEWHERE), marks


@dataclass(frozen=True)
class Dodger(Rules):
    """The stored secret is every word that it may be, so a new word list changes no open game."""

    name = "dodger"
    title = N_("Dodger")
    lengths = (5,)
    ranked = False
    has_par = False
    has_luck = False
    why_not_settable = N_("Dodger has no secret to set, because it keeps changing its word.")

    length: int = 5
    limit: int = MAX_LIMIT

    def validate(self) -> None:
        if self.limit < FEWEST_GUESSES:
            raise BadOption(
                Plural(
                    "Dodger needs at least {count} guess.",
                    "Dodger needs at least {count} guesses.",
                    FEWEST_GUESSES,
                )
            )
        super().validate()

    def draw_secret(self, pool: Sequence[str], recent: Collection[str], choose: Choose) -> str:
        return " ".join(pool)

    def move(self, secret: str, rows: Sequence[Row], guess: str) -> Row:
        groups = Counter(mark(word, guess) for word in self.winning_codes(secret, rows))
        return Row(guess, min(groups, key=lambda marks: preference(marks, groups[marks])))

    def winning_codes(self, secret: str, rows: Sequence[Row]) -> Sequence[str]:
        words = secret.split()
        for guess, marks in rows:
            words = [word for word in words if mark(word, guess) == marks]
        return words

    def answers(self, secret: str, rows: Sequence[Row]) -> tuple[str, ...]:
        return (self.winning_codes(secret, rows)[0],)

    def count_fitting(self, secret: str, rows: Sequence[Row]) -> int:
        return len(self.winning_codes(secret, rows))
