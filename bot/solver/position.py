"""A position is what the player knows about a game: its rules and rows, but not its secret."""

from dataclasses import dataclass, replace

from bot.game.marks import Row
from bot.game.rules import Rules
from bot.game.word_filter import NO_FILTER, WordFilter


@dataclass(frozen=True)
class Position:
    rules: Rules
    rows: tuple[Row, ...] = ()
    given: str = ""
    """The first letters of the secret, if the rules show them as Lingo does."""
    any_word: bool = False
    """Whether the secret may be any accepted guess, as in a challenge."""
    word_filter: WordFilter = NO_FILTER
    """The game's filter. A word that it refuses is neither counted nor advised."""

    @property
    def left(self) -> int:
        """The number of guesses left. Past the limit it stays 1: each guess counts as the last."""
        return max(1, self.rules.limit - len(self.rows))

    @property
    def won(self) -> bool:
        return any(row.wins for row in self.rows)

    def after(self, row: Row) -> "Position":
        return replace(self, rows=(*self.rows, row))

    def start(self, secret: str) -> "Position":
        """Return this game's position before its first guess."""
        return replace(self, rows=(), given=self.given or self.rules.given(secret))
