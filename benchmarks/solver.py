"""Measure the solver's strength and speed on one core, for the tables in docs/solver.md.

    python benchmarks/solver.py --secrets answers.txt --guesses other-guesses.txt [PART ...]

`totals` and `peer` use the five-letter lists given, and `peer` needs `pip install wordlepro`.
The other parts need no lists. Times are printed as wall time, then CPU time.
"""

import argparse
import copy
import os
import platform
import resource
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

import wordlists
from bot.game.clues import MAX_ROW_TEXT, MAX_TEXT, BadClue, read_clues
from bot.game.family import make_rules
from bot.game.marks import Row
from bot.game.rules import ALL_LENGTHS, LENGTHS, Lexicon, Rules
from bot.solver import Position, Strategy, advise, fitting, review
from bot.solver.contradictions import why_nothing_fits
from bot.solver.self_play import play_all
from bot.terminal.word_files import FileLexicon
from wordlists.word_list import ENGLISH_WORDS

T = TypeVar("T")
WORDLE = Rules(length=5, limit=6)


class Time(NamedTuple):
    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall * 1000:,.1f} ms ({self.cpu * 1000:,.1f} CPU)"


def timed(action: Callable[[], T]) -> tuple[T, Time]:
    wall, cpu = time.perf_counter(), time.process_time()
    result = action()
    return result, Time(time.perf_counter() - wall, time.process_time() - cpu)


def fastest_of_three(action: Callable[[], object]) -> Time:
    """Time an action that caches no result, so that one stall of the machine does not count."""
    return min((timed(action)[1] for _ in range(3)), key=lambda each: each.cpu)


def median(times: list[Time]) -> Time:
    return Time(*map(statistics.median, zip(*times, strict=True)))


def slowest(times: list[Time]) -> Time:
    return max(times, key=lambda each: each.cpu)


def evaluate(
    label: str,
    rules: Rules,
    lexicon: Lexicon,
    opener: str | None = None,
    strategy: Strategy = Strategy.BEST,
) -> None:
    games, took = timed(lambda: list(play_all(rules, lexicon, strategy, opener)))
    total, lost = sum(map(len, games)), sum(len(game) > rules.limit for game in games)
    print(
        f"{label}, from {games[0][0].upper()}: total {total}, mean {total / len(games):.4f}, "
        f"lost {lost}, {took}"
    )


def totals(lexicon: Lexicon) -> None:
    for opener in ("salet", "crate", "slate", "trace", "crane", None):
        evaluate("best", WORDLE, lexicon, opener)
    for opener in ("salet", None):
        evaluate("best, hard", Rules(length=5, limit=6, hard=True), lexicon, opener)
    evaluate("frequency", WORDLE, lexicon, strategy=Strategy.FREQUENCY)


def colours() -> None:
    evaluate("4 pegs, 6 colours", make_rules("colours"), ENGLISH_WORDS)


def peer(lexicon: Lexicon) -> None:
    """Time this solver and wordlepro on the second guess, for each possible answer to SALET."""
    if find_spec("wordlepro") is None:
        print("Skipped: wordlepro is not installed.")
        return
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        solver = import_module("wordlepro.solver").NWordleSolver
        fresh = solver(1, 6, list(lexicon.secrets(5)), sorted(lexicon.guesses(5)))
    fresh.get_guess()

    def wordlepro_move(marks: str) -> None:
        game = copy.copy(fresh)
        game.pattern_matrices = list(fresh.pattern_matrices)
        game.limit_options("salet", [marks.translate(str.maketrans("BYG", "012"))])
        game.get_guess()

    games = Counter(WORDLE.feedback(secret, "salet") for secret in lexicon.secrets(5))
    del games["GGGGG"]
    fitting(Position(WORDLE), lexicon)  # Load our lists before timing, as wordlepro has.
    ours, theirs = {}, {}
    for marks in games:
        position = Position(WORDLE, (Row("salet", marks),))
        ours[marks] = fastest_of_three(partial(advise, position, lexicon))
        theirs[marks] = fastest_of_three(partial(wordlepro_move, marks))
    for label, cases in (("positions", list(games)), ("games", list(games.elements()))):
        we, they = (median([times[marks] for marks in cases]) for times in (ours, theirs))
        print(
            f"median of {len(cases)} {label}: ours {we}, wordlepro {they}, "
            f"{they.wall / we.wall:.1f} times faster ({they.cpu / we.cpu:.1f} by CPU)"
        )
    print(f"slowest: ours {slowest([*ours.values()])}, wordlepro {slowest([*theirs.values()])}")


def shipped() -> None:
    """Time hints and reviews on the shipped lists, and report the peak memory."""
    for length in LENGTHS:
        for limit, hard in ((10, False), (6, True)):
            time_hints_and_reviews(
                f"{length} letters{', hard' * hard}", Position(Rules(length, limit, hard))
            )
    time_hints_and_reviews("6 letters, any word", Position(Rules(length=6), any_word=True))
    for name in ("bulls", "jotto", "lingo", "colours"):
        time_hints_and_reviews(name, Position(make_rules(name)))
    largest = make_rules("colours", length=6, colours=8, blanks=True)
    time_hints_and_reviews("6 pegs, 8 colours, blanks", Position(largest))
    print_peak_memory()


def long_words() -> None:
    """Time hints, reviews, whole games and contradictions for words of 7 to 11 letters."""
    for length in (each for each in ALL_LENGTHS if each not in LENGTHS):
        for hard, any_word in ((False, False), (True, False), (False, True), (True, True)):
            time_hints_and_reviews(
                f"{length} letters{', hard' * hard}{', any word' * any_word}",
                Position(Rules(length, 6, hard), any_word=any_word),
            )
        evaluate(f"{length} letters", Rules(length, 6), ENGLISH_WORDS)
        time_lost_games(f"{length} letters, any word", Position(Rules(length, 12), any_word=True))
        time_contradictions(Rules(length))
    print_peak_memory()


def time_contradictions(rules: Rules) -> None:
    """Time the explanation of 20 rows, one of which was marked against a different secret."""
    random, times = Random(0), []
    for _ in range(20):
        secret, other, *guesses = random.sample(rules.secrets(ENGLISH_WORDS), 22)
        rows = [Row(guess, rules.feedback(secret, guess)) for guess in guesses[1:]]
        rows.insert(random.randrange(20), Row(guesses[0], rules.feedback(other, guesses[0])))
        times.append(timed(partial(why_nothing_fits, Position(rules, tuple(rows))))[1])
    print(f"{rules.length} letters: slowest contradiction {slowest(times)}")


def print_peak_memory() -> None:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory: {peak / 1024 ** (2 if platform.system() == 'Darwin' else 1):.0f} MiB")


def time_hints_and_reviews(label: str, empty: Position, games: int = 7) -> None:
    """Play games with a hint on every turn and a review at the end, and time both.

    Each game opens with a random listed secret, and then guesses random candidates.
    """
    rules, random = empty.rules, Random(0)
    secrets = rules.secrets(ENGLISH_WORDS)
    hints, reviews = [], []
    for _ in range(games):
        secret = random.choice(secrets)
        position = empty.start(secret)
        while not position.won and len(position.rows) < rules.limit:
            advice, took = timed(partial(advise, position, ENGLISH_WORDS))
            hints.append(took)
            guess = random.choice(advice.fit.likeliest if position.rows else secrets)
            position = position.after(Row(guess, rules.feedback(secret, guess)))
        reviews.append(timed(partial(review, position, secret, ENGLISH_WORDS))[1])
    print(f"{label}: slowest hint {slowest(hints)}, median review {median(reviews)}")


def largest_reviews() -> None:
    """Time the reviews of lost games whose guesses reveal little, so that every row is costly."""
    largest = make_rules("colours", length=6, colours=8, blanks=True, limit=20)
    games = {
        "6 pegs, 8 colours, blanks": Position(largest),
        "4 pegs": Position(make_rules("colours", limit=20)),
        "Jotto": Position(make_rules("jotto", limit=20)),
        "Bulls and Cows": Position(make_rules("bulls", limit=20)),
        **{f"{length} letters": Position(Rules(length, 12)) for length in LENGTHS},
        "6 letters, hard, any word": Position(Rules(6, 12, hard=True), any_word=True),
    }
    for label, empty in games.items():
        time_lost_games(label, empty)


def time_lost_games(label: str, empty: Position) -> None:
    times = []
    for seed, choices in enumerate((1, 3, 10, 40)):
        position, secret = lost_game(empty, Random(seed), choices)
        times.append(timed(partial(review, position, secret, ENGLISH_WORDS))[1])
    print(f"{label}: slowest review {slowest(times)}")


def lost_game(position: Position, random: Random, choices: int) -> tuple[Position, str]:
    """Lose a game. Each guess is whichever of a few random ones leaves the most candidates."""
    rules = position.rules
    secrets = rules.secrets(ENGLISH_WORDS)
    secret = random.choice(secrets)
    while len(position.rows) < rules.limit:
        guesses = {random.choice(secrets) for _ in range(choices)}
        guesses -= {secret, *(row.guess for row in position.rows)}
        options = [
            position.after(Row(each, rules.feedback(secret, each))) for each in sorted(guesses)
        ]
        position = max(
            options, key=lambda each: fitting(each, ENGLISH_WORDS).count, default=position
        )
    return position, secret


def clues() -> None:
    """Compare the time to read hostile clues with that for a quarter as much. Linear is about 4."""

    def read_often(text: str) -> None:
        for _ in range(200):
            with suppress(BadClue):
                read_clues(text)

    for piece in ("🟩", "🟩 ", ":green_square:", "b", "b ", "1", "-", "=", "abc bbb "):
        ratios = []
        for size in (MAX_ROW_TEXT, MAX_TEXT):
            short, long = (
                timed(partial(read_often, f"a{piece * ((length - 2) // len(piece))}!"))[1].cpu
                for length in (size // 4, size)
            )
            ratios.append(f"{long / short:.1f} at {size:,} characters")
        print(f"{piece!r}: {', '.join(ratios)}")


def main() -> None:
    # `shipped` runs first, so that the other parts do not add to the peak memory it reports.
    plain = {
        "shipped": shipped,
        "long": long_words,
        "colours": colours,
        "reviews": largest_reviews,
        "clues": clues,
    }
    on_lists = {"totals": totals, "peer": peer}
    names = [*plain, *on_lists]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(names)}")
    parser.add_argument("--secrets", type=Path)
    parser.add_argument("--guesses", type=Path)
    arguments = parser.parse_args()
    chosen = set(arguments.parts or names)
    if not chosen <= set(names):
        parser.error(f"the parts are {', '.join(names)}")
    if chosen & on_lists.keys() and arguments.secrets is None:
        parser.error("totals and peer need --secrets")
    for name in filter(chosen.__contains__, names):
        print(f"\n{name}")
        if name in plain:
            plain[name]()
        else:
            files = arguments.secrets, arguments.guesses
            on_lists[name](FileLexicon.read(*files, WORDLE, wordlists.slurs()))


if __name__ == "__main__":
    main()
