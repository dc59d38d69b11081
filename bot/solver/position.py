"""A game as its player sees it."""

from dataclasses import dataclass, replace

from bot.game.marks import Row
from bot.game.rules import Rules


@dataclass(frozen=True)
class Position:
    rules: Rules
    rows: tuple[Row, ...] = ()
    given: str = ""
    """The start of the secret, where the rules show it."""
    any_word: bool = False
    """Whether the secret may be any accepted guess, as in a challenge."""

    @property
    def left(self) -> int:
        """Guesses left. Past the limit, each guess is played as if it were the last."""
        return max(1, self.rules.limit - len(self.rows))

    @property
    def won(self) -> bool:
        return any(row.wins for row in self.rows)

    def after(self, row: Row) -> "Position":
        return replace(self, rows=(*self.rows, row))

    def start(self, secret: str) -> "Position":
        """The empty board of this game."""
        return replace(self, rows=(), given=self.given or self.rules.given(secret))
