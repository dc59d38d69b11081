"""`wordcode letters` shows how often each letter occurs at each place, and scores words by that."""

import json
from dataclasses import dataclass

import numpy as np
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bot.game.rules import Rules
from bot.solver.codes import CodeArray
from bot.solver.vocabulary import vocabulary_for
from bot.terminal.setup import Setup

BEST_SHOWN = 10


@dataclass(frozen=True)
class Letters:
    counts: list[dict[str, int]]
    """For each place, how many accepted words have each letter there."""
    scores: dict[str, int]
    rules: Rules

    @classmethod
    def of(cls, setup: Setup, typed: list[str]) -> "Letters":
        words = [setup.read(each, "The word") for each in typed]
        for word in words:
            setup = setup.with_length(len(word), setup.rules.upper(word))
        rules, lexicon = setup.rules, setup.lexicon
        vocabulary = vocabulary_for(rules, lexicon)
        words = words or vocabulary.top_by_frequency(np.arange(len(vocabulary.codes)), BEST_SHOWN)
        scores = vocabulary.scores(CodeArray.of(words, rules.length)).tolist()
        counts = [
            {letter: int(place[ord(letter)]) for letter in rules.alphabet}
            for place in vocabulary.counts
        ]
        return cls(counts, dict(zip(words, scores, strict=True)), rules)

    def print_json(self) -> None:
        print(json.dumps({"counts": self.counts, "scores": self.scores}))

    def show(self) -> None:
        places = (Column(str(place + 1), justify="right") for place in range(len(self.counts)))
        heat = Table("Letter", *places, box=None)
        most = max(max(place.values()) for place in self.counts)
        for letter in self.rules.alphabet:
            heat.add_row(
                self.rules.upper(letter),
                *(_heat_map_cell(place[letter], most) for place in self.counts),
            )
        scores = Table("Word", Column("Score", justify="right"))
        for word, score in self.scores.items():
            scores.add_row(self.rules.upper(word), str(score))
        Console().print(heat, scores)


def _heat_map_cell(count: int, most: int) -> Text:
    # Without the square root, the very common final S would make every other cell look cold.
    warmth = (count / most) ** 0.5
    colour = f"rgb({30 + round(190 * warmth)},{30 + round(40 * warmth)},{60 - round(50 * warmth)})"
    return Text(f"{count:>5} ", f"bright_white on {colour}")
