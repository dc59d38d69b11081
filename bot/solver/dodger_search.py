"""Find a short win against the dodger, by a beam search.

The dodger's reply to a guess is certain, so a plan is one line of guesses. Each turn of the search
extends the lines that leave the fewest words, by the guesses that leave the fewest. It stops at the
first turn in which some guess tells all of a line's words apart.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bot.game.dodger import preference
from bot.game.marks import Row
from bot.solver.allowance import Allowance
from bot.solver.candidates import FilteredPosition
from bot.solver.codes import CodeArray, IntArray
from bot.solver.feedback import encoder_for
from bot.solver.hard_mode import demands_of, meets_demands


class Beam(NamedTuple):
    branches: int
    """How many guesses extend each line."""
    turn_work: int
    """The work after which no more lines are extended in a turn. A unit is one word of a line."""
    finishes: int
    """How many lines are checked in each turn for a guess that tells their words apart."""
    guesses: int
    """How many of the legal guesses are considered. The familiar words come first."""


WIDE = Beam(branches=30, turn_work=4000, finishes=400, guesses=15_000)
MEDIUM = Beam(branches=20, turn_work=500, finishes=60, guesses=15_000)
NARROW = Beam(branches=1, turn_work=1, finishes=1, guesses=300)
_LINE_WORK = 150
"""Extending a line costs as much as this many more words would."""
_MAX_TOLD_APART = 40
"""No guess is expected to give more words than this a different answer each."""
_MAX_COMPARED = 60


class Line(NamedTuple):
    rows: tuple[Row, ...]
    words: IntArray


class Win(NamedTuple):
    first: str
    guesses: int
    """How many guesses the win takes, counting the first."""


class DodgerSearch:
    def __init__(self, start: FilteredPosition, beam: Beam, work: Allowance | None = None) -> None:
        self._start, self._beam, self._work = start, beam, work or Allowance()
        self._codes = codes = start.vocabulary.codes
        self._feedback = encoder_for(start.position.rules)
        self._advisable = np.ones(len(codes), np.bool_)
        for word in start.vocabulary.sensitive:
            if len(word) == codes.length:
                self._advisable &= ~codes.starts_with(word)
        self._usual_guesses = self._guesses(Line((), start.candidates))

    def wins(self, count: int) -> list[Win]:
        """Return up to `count` different first guesses that begin the shortest wins found."""
        if len(self._start.candidates) == 1:
            return [Win(self._codes[self._start.candidates[0]], 1)]
        lines = [Line((), self._start.candidates)]
        while True:
            found: dict[str, Win] = {}
            for line in lines[: self._beam.finishes]:
                if len(found) < count and not (line.rows and line.rows[0].guess in found):
                    found |= {win.first: win for win in self._finish(line, count)}
            if found:
                return sorted(found.values(), key=lambda win: win.guesses)[:count]
            lines = self._extend(lines)

    def _finish(self, line: Line, count: int) -> Iterator[Win]:
        if len(line.words) == 1:
            yield Win(line.rows[0].guess, len(line.rows) + 1)
        elif len(line.words) <= _MAX_TOLD_APART:
            self._work.spend(len(line.words) // 4)
            guesses, table = self._table(line)
            apart = np.ones(len(guesses), np.bool_)
            for index in range(1, len(table)):
                apart &= (table[:index] != table[index]).all(axis=0)
            for column in np.flatnonzero(apart)[:count]:
                yield Win(line.rows[0].guess if line.rows else guesses[column], len(line.rows) + 2)

    def _extend(self, lines: list[Line]) -> list[Line]:
        extended: dict[bytes, Line] = {}
        work = 0
        for line in lines:
            for longer in self._branches(line):
                extended.setdefault(longer.words.tobytes(), longer)
            work += len(line.words) + _LINE_WORK
            if work >= self._beam.turn_work:
                break
        self._work.spend(work)
        return sorted(extended.values(), key=lambda line: len(line.words))

    def _branches(self, line: Line) -> Iterator[Line]:
        guesses, table = self._table(line)
        largest = _largest_groups(table, self._feedback.answer_count)
        for column in np.argsort(largest, kind="stable")[: self._beam.branches]:
            if largest[column] < len(line.words):
                answers = table[:, column]
                sizes = np.bincount(answers)
                tied = map(self._feedback.marks_of, np.flatnonzero(sizes == sizes.max()).tolist())
                marks = min(tied, key=lambda marks: preference(marks, 0))
                left = line.words[answers == self._feedback.answer_of(marks)]
                yield Line((*line.rows, Row(guesses[column], marks)), left)

    def _table(self, line: Line) -> tuple[CodeArray, IntArray]:
        is_usual = not self._start.position.rules.hard and self._beam != NARROW
        is_usual &= bool(self._advisable[line.words].any())
        guesses = self._usual_guesses if is_usual else self._guesses(line)
        return guesses, self._feedback.table(self._codes.subset(line.words), guesses)

    def _guesses(self, line: Line) -> CodeArray:
        """Return the guesses to consider. Some of the line's own words come first."""
        position, legal = self._start.position, self._advisable
        if position.rules.hard:
            demands = {each for row in position.rows + line.rows for each in demands_of(row)}
            legal = legal & meets_demands(self._codes, demands)
        own = line.words[self._advisable[line.words]]
        own = (own if len(own) else line.words)[: self._beam.guesses]
        others = np.setdiff1d(np.flatnonzero(legal)[: self._beam.guesses], own, assume_unique=True)
        return self._codes.subset(np.concatenate([own, others]))


def _largest_groups(table: IntArray, answers: int) -> IntArray:
    """Return, for each guess, the most words that give it the same answer."""
    if len(table) <= _MAX_COMPARED:
        matches = np.ones(table.shape, np.uint8)
        for gap in range(1, len(table)):
            matches[gap:] += (table[gap:] == table[:-gap]).view(np.uint8)
        return np.asarray(matches.max(axis=0))
    largest, step = [], 128
    offsets = np.arange(step, dtype=np.uint16) * np.uint16(answers)
    for start in range(0, table.shape[1], step):
        chunk = table[:, start : start + step]
        width = chunk.shape[1]
        sizes = np.bincount((chunk + offsets[:width]).ravel(), minlength=width * answers)
        largest.append(sizes.reshape(width, answers).max(axis=1))
    return np.concatenate(largest)
