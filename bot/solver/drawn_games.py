"""Let the solver play games whose secrets are drawn, where there are too many to play them all."""

from random import Random

from bot.game.rules import Lexicon, Rules
from bot.solver.advice import Strategy
from bot.solver.methods import advise
from bot.solver.position import Position


def draw_secrets(rules: Rules, lexicon: Lexicon, games: int, seed: int) -> list[str]:
    """Return what each game would store as its secret. A seed always gives the same ones."""
    pool, random = sorted(rules.secrets(lexicon)), Random(seed)
    return [rules.draw_secret(pool, (), random.choice) for _ in range(games)]


def play_out(
    rules: Rules,
    secret: str,
    lexicon: Lexicon,
    strategy: Strategy = Strategy.BEST,
    opener: str | None = None,
) -> tuple[str, ...]:
    """Return the guesses of one game. It goes on past the limit until it is won."""
    position = Position(rules)
    while not position.won:
        guess = opener or advise(position, lexicon, strategy).suggestions[0].word
        position, opener = position.after(rules.move(secret, position.rows, guess)), None
    return tuple(row.guess for row in position.rows)
