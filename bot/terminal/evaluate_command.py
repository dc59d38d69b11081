"""`wordcode evaluate` lets the solver play every secret, and reports how many guesses it took."""

import json
from collections import Counter
from dataclasses import dataclass
from math import ceil

from rich.console import Console
from rich.progress import track
from rich.table import Column, Table
from rich.text import Text

from bot.game.rules import Rules
from bot.solver import Strategy
from bot.solver.self_play import play_all
from bot.terminal.setup import Setup

BAR_WIDTH = 40


@dataclass(frozen=True)
class Evaluation:
    games: list[tuple[str, ...]]
    """The guesses of each game, sorted by secret. A game's last guess is its secret."""
    rules: Rules

    @classmethod
    def of(cls, setup: Setup, strategy: str, opener: str | None) -> "Evaluation":
        if opener is not None:
            opener = setup.read(opener, "--opener")
            setup = setup.with_length(len(opener), "the opener")
            setup.rules.check(opener, setup.lexicon)
        rules, lexicon, console = setup.rules, setup.lexicon, Console(stderr=True)
        games = track(
            play_all(rules, lexicon, Strategy(strategy), opener),
            "Playing",
            total=len(rules.secrets(lexicon)),
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )
        return cls(sorted(games, key=lambda game: game[-1]), rules)

    @property
    def total(self) -> int:
        return sum(map(len, self.games))

    @property
    def lost(self) -> int:
        return sum(len(game) > self.rules.limit for game in self.games)

    def print_json(self) -> None:
        print(json.dumps({"games": self.games, "total": self.total, "lost": self.lost}))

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
        if len(openers := {game[0] for game in self.games}) == 1:
            console.print(f"Opener: {self.rules.upper(openers.pop())}")
        console.print(
            f"Games: {len(self.games)}. Guesses: {self.total}, "
            f"a mean of {self.total / len(self.games):.4f}. Lost: {self.lost}."
        )
