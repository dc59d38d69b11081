"""Decide whether any string of letters, listed or not, fits rows that show their full marks.

Such rows say only which letters each place may hold, and the least and the most copies of each
letter. That is a bipartite matching between places and copies, so it needs no search.
"""

from collections import Counter
from collections.abc import Sequence

from bot.game.marks import ABSENT, ELSEWHERE, RIGHT, Row
from bot.game.rules import Rules
from bot.solver.mark_numbers import are_marks


def any_string_fits_marks(rules: Rules, rows: list[Row], given: str) -> bool:
    if not all(are_marks(row.marks, rules.length) and _is_in_order(row) for row in rows):
        return False
    letters = set(rules.alphabet).union(given, *(row.guess for row in rows))
    allowed = [{letter} for letter in given]
    allowed += [set(letters) for _ in range(rules.length - len(given))]
    least: Counter[str] = Counter()
    most = dict.fromkeys(letters, rules.length)
    for row in rows:
        found = Counter(letter for letter, kind in zip(*row, strict=True) if kind != ABSENT)
        least |= found
        for here, letter, kind in zip(allowed, row.guess, row.marks, strict=True):
            if kind == RIGHT:
                here &= {letter}
            else:
                here.discard(letter)
            if kind == ABSENT:
                most[letter] = min(most[letter], found[letter])
    if any(least[letter] > most[letter] for letter in least):
        return False
    places_for_copies = [
        [place for place, here in enumerate(allowed) if letter in here]
        for letter in least.elements()
    ]
    copies_for_places = [
        [(letter, copy) for letter in here for copy in range(most[letter])] for here in allowed
    ]
    # If one matching places every required copy and another fills every place, then some matching
    # does both (the Mendelsohn-Dulmage theorem).
    return _all_can_be_matched(places_for_copies) and _all_can_be_matched(copies_for_places)


def _is_in_order(row: Row) -> bool:
    """Return whether each letter's Y marks come before its B marks, as they do in a real game."""
    pairs = list(zip(*row, strict=True))
    return not any(
        kind == ELSEWHERE and (letter, ABSENT) in pairs[:place]
        for place, (letter, kind) in enumerate(pairs)
    )


def _all_can_be_matched(options: Sequence[Sequence[object]]) -> bool:
    """Return whether a different item can be chosen from each list, by finding augmenting paths."""
    owners: dict[object, int] = {}

    def choose(chooser: int, seen: set[object]) -> bool:
        for item in options[chooser]:
            if item not in seen:
                seen.add(item)
                if item not in owners or choose(owners[item], seen):
                    owners[item] = chooser
                    return True
        return False

    return all(choose(chooser, set()) for chooser in range(len(options)))
