"""Measure the solver on several boards and against the dodger, for docs/solver-variants.md.

    python benchmarks/several_boards.py --secrets answers.txt --guesses other-guesses.txt PART

`quad` and `dodger` use the lists given. `peer` plays the same games of Quad with doddle, and needs
`pip install doddle`. `times` uses the shipped lists of every language. Times are CPU time.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from random import Random

import numpy as np

from bot.game.family import make_rules
from bot.game.rules import Lexicon
from bot.solver import Position, advise, review
from bot.solver.drawn_games import draw_secrets, play_out
from bot.terminal.setup import Setup
from wordlists.languages import language_codes

QUAD = make_rules("quad")
OPENER = "salet"


def report(play: Callable[[str], int], secrets: list[str]) -> None:
    start = time.process_time()
    lengths = [play(secret) for secret in secrets]
    seconds = (time.process_time() - start) / len(secrets)
    error = np.std(lengths) / len(lengths) ** 0.5
    lost = sum(length > QUAD.limit for length in lengths)
    print(f"Mean {np.mean(lengths):.3f} ± {error:.3f}, lost {lost}, {seconds:.3f} s a game")
    print(sorted(Counter(lengths).items()))


def peer(lexicon: Lexicon, secrets: list[str]) -> None:
    vars(np).setdefault("bool8", np.bool_)
    start = time.process_time()
    doddle = import_module("doddle").Doddle(solver_type="entropy", lazy_eval=False)
    theirs = {str(word).lower() for word in doddle.dictionary.common_words}
    print(f"Started in {time.process_time() - start:.1f} s")
    print(f"Secrets in only one list: {len(theirs ^ set(lexicon.secrets(5)))}")
    report(lambda secret: doddle(secret.split(","), OPENER).rows[-1].n, secrets)


def dodger(lexicon: Lexicon) -> None:
    for hard in (False, True):
        rules, start = make_rules("dodger", hard=hard), time.process_time()
        game = play_out(rules, draw_secrets(rules, lexicon, 1, 0)[0], lexicon)
        print(f"Hard mode {hard}: {' '.join(game)}, {time.process_time() - start:.2f} s")


def times(name: str, code: str, *, hard: bool) -> None:
    """Time games of random guesses, and games of the guesses that have the fewest letters."""
    setup, random = Setup.of(name, None, None, None, code, hard=hard), Random(0)
    rules, lexicon = setup.rules, setup.lexicon
    words = sorted(set(rules.guesses(lexicon)) - lexicon.slurs())
    poor = sorted(words, key=lambda word: len(set(word)))[: rules.limit]
    hints, reviews = [], []
    secrets = draw_secrets(rules, lexicon, 2, 0)
    for secret, guesses in zip(secrets, (random.sample(words, rules.limit), poor), strict=True):
        position = Position(rules)
        for guess in guesses:
            if not position.won:
                start = time.process_time()
                advise(position, lexicon)
                hints.append(time.process_time() - start)
                position = position.after(rules.move(secret, position.rows, guess))
        start = time.process_time()
        review(position, ",".join(rules.answers(secret, position.rows)), lexicon)
        reviews.append(time.process_time() - start)
    print(f"{name} {code} hard={hard}: hint {max(hints):.2f} s, review {max(reviews):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["quad", "peer", "dodger", "times"])
    parser.add_argument("--secrets", type=Path)
    parser.add_argument("--guesses", type=Path)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    lexicon = Setup.of(QUAD.name, given.secrets, given.guesses, None, "en").lexicon
    secrets = draw_secrets(QUAD, lexicon, given.games, given.seed)
    if given.part == "quad":
        report(lambda secret: len(play_out(QUAD, secret, lexicon, opener=OPENER)), secrets)
    elif given.part == "peer":
        peer(lexicon, secrets)
    elif given.part == "dodger":
        dodger(lexicon)
    else:
        for code in language_codes():
            for name, hard in (("quad", False), ("dodger", False), ("dodger", True)):
                times(name, code, hard=hard)


if __name__ == "__main__":
    main()
