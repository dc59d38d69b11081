"""`wordcode evaluate` lets the solver play every secret, and reports how many guesses it took."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from rich.console import Console
from rich.progress import track
from rich.table import Column, Table
from rich.text import Text

from bot.game.errors import BadOption
from bot.game.rules import Rules
from bot.solver import Strategy
from bot.solver.drawn_games import draw_secrets, play_out
from bot.solver.methods import method_for
from bot.solver.self_play import play_all
from bot.terminal.options import DEFAULT_GAMES
from bot.terminal.setup import Setup

BAR_WIDTH = 40


@dataclass(frozen=True)
class Evaluation:
    games: list[tuple[str, ...]]
    """The guesses of each game. Games of one board are sorted by their last guess, the secret."""
    rules: Rules
    secrets: list[tuple[str, ...]] | None = None
    """The secrets of each game, if it has several."""

    @classmethod
    def of(
        cls, setup: Setup, strategy: str, opener: str | None, count: int | None, seed: int | None
    ) -> "Evaluation":
        if opener is not None:
            opener = setup.read(opener, "--opener")
            setup = setup.with_length(len(opener), "the opener")
            setup.rules.check(opener, setup.lexicon)
        rules, lexicon, chosen = setup.rules, setup.lexicon, Strategy(strategy)
        if rules.boards > 1:
            if len(rules.secrets(lexicon)) < rules.boards:
                raise BadOption(f"{rules.title} needs a list of at least {rules.boards} secrets.")
            drawn = draw_secrets(rules, lexicon, count or DEFAULT_GAMES, seed or 0)
            games = (play_out(rules, secret, lexicon, chosen, opener) for secret in drawn)
            secrets = [rules.answers(secret, ()) for secret in drawn]
            return cls(_with_progress(games, len(drawn)), rules, secrets)
        if count is not None or seed is not None:
            raise BadOption(
                "--games and --seed are for games of several boards. "
                f"For {rules.title}, every possible game is played."
            )
        if not method_for(rules).has_chance:
            (secret,) = draw_secrets(rules, lexicon, games=1, seed=0)
            return cls([play_out(rules, secret, lexicon, chosen, opener)], rules)
        every = _with_progress(
            play_all(rules, lexicon, chosen, opener), len(rules.secrets(lexicon))
        )
        return cls(sorted(every, key=lambda game: game[-1]), rules)

    @property
    def total(self) -> int:
        return sum(map(len, self.games))

    @property
    def lost(self) -> int:
        return sum(len(game) > self.rules.limit for game in self.games)

    def print_json(self) -> None:
        result = {"games": self.games, "total": self.total, "lost": self.lost}
        print(json.dumps(result if self.secrets is None else {**result, "secrets": self.secrets}))

    def show(self) -> None:
        lengths = Counter(map(len, self.games))
        columns = (Column(name, justify="right") for name in ("Guesses", "Games"))
        histogram = Table(*columns, "", box=None)
        for length in range(1, max(lengths) + 1):
            bar = "█" * ceil(BAR_WIDTH * lengths[length] / max(lengths.values()))
            style = "red" if length > self.rules.limit else "green"
            histogram.add_row(str(length), str(lengths[length]), Text(bar, style))
        console = Console(highlight=False)
        console.print(histogram)
        if not method_for(self.rules).has_chance:
            console.print(f"The game: {self.rules.upper(' '.join(self.games[0]))}")
        elif len(openers := {game[0] for game in self.games}) == 1:
            console.print(f"Opener: {self.rules.upper(openers.pop())}")
        console.print(
            f"Games: {len(self.games)}. Guesses: {self.total}, "
            f"a mean of {self.total / len(self.games):.4f}. Lost: {self.lost}."
        )


def _with_progress(games: Iterable[tuple[str, ...]], total: int) -> list[tuple[str, ...]]:
    console = Console(stderr=True)
    hidden = not console.is_terminal
    return list(track(games, "Playing", total, console=console, transient=True, disable=hidden))
