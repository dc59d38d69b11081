"""A game in progress, and the move that advances it."""

from dataclasses import dataclass, field

from bot.game.errors import AlreadyGuessed, GameOver
from bot.game.hard import Demands
from bot.game.marks import Row
from bot.game.rules import Lexicon, Rules


@dataclass(frozen=True)
class Play:
    rules: Rules
    secret: str = field(repr=False)
    rows: tuple[Row, ...] = field(default=(), repr=False)

    @property
    def won(self) -> bool:
        return bool(self.rows) and self.rows[-1].wins

    @property
    def over(self) -> bool:
        return self.won or len(self.rows) >= self.rules.limit

    def guess(self, text: str, lexicon: Lexicon) -> "Play":
        """The game after this guess. A refused guess raises, and so costs no turn."""
        if self.over:
            raise GameOver("That game is over.")
        code = self.rules.read(text)
        # A secret that has since left the word list must still win.
        if code != self.secret:
            self.rules.check(code, lexicon)
        if any(row.guess == code for row in self.rows):
            raise AlreadyGuessed(f"{code.upper()} was already guessed. Try another.")
        if self.rules.hard:
            Demands.of(self.rows).check(code)
        return Play(
            self.rules, self.secret, (*self.rows, Row(code, self.rules.feedback(self.secret, code)))
        )


def points(won_in: int) -> int:
    """What an unassisted game scores, given the guesses that a win took, or 0 for a loss."""
    return max(1, 13 - won_in) if won_in else 0
