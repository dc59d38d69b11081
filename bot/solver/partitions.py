"""Measure how well each guess partitions the candidates into groups that give the same answer.

The functions take a table of answers, with a row for each candidate and a column for each guess.
Their argument `answers` is the number of possible answers.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bot.solver.codes import IntArray

_BINS_PER_CHUNK = 50_000
"""Only this many bins are counted at once, so that they stay in the processor's cache."""
_MAX_BINS = 3**6
"""With more possible answers than this, most bins would be empty, so answers are sorted instead."""


class PartitionStats(NamedTuple):
    groups: IntArray
    """How many different answers each guess can get."""
    pairs: IntArray
    """How many pairs of candidates each guess fails to tell apart."""
    work: int
    """The effort that the measurement took, in the units of the search's budget."""


def count_answers(column: IntArray, answers: int) -> tuple[IntArray, IntArray]:
    """Return the different answers to one guess, and the size of each one's group."""
    if answers > _MAX_BINS:
        return np.unique(column, return_counts=True)
    sizes = np.bincount(column)
    return np.arange(len(sizes)), sizes


def weigh_groups(table: IntArray, answers: int, weight: IntArray) -> tuple[IntArray, IntArray]:
    """Return each guess's number of groups, and the sum of `weight[size]` over those groups.

    Groups of no candidates and of one candidate must weigh nothing.
    """
    if answers > _MAX_BINS:
        return _weigh_by_sorting(table, weight)
    groups, weights = [], []
    for sizes in _group_sizes(table, answers):
        groups.append((sizes > 0).sum(axis=1))
        weights.append(weight.take(sizes).sum(axis=1))
    return np.concatenate(groups), np.concatenate(weights)


def _weigh_by_sorting(table: IntArray, weight: IntArray) -> tuple[IntArray, IntArray]:
    rows, columns = table.shape
    groups, weights = np.full(columns, rows), np.zeros(columns, np.int64)
    step = max(1, _BINS_PER_CHUNK // rows)
    for start in range(0, columns, step):
        chunk = table[:, start : start + step].T.copy()
        chunk.sort(axis=1)
        # A group of s candidates is now a run of s - 1 cells that repeat the cell before them.
        repeats = np.zeros((len(chunk), rows + 1), np.bool_)
        np.equal(chunk[:, 1:], chunk[:, :-1], out=repeats[:, 1:-1])
        cells = repeats.ravel()
        edges = np.flatnonzero(cells[1:] != cells[:-1])
        guess, run = start + edges[::2] // (rows + 1), edges[1::2] - edges[::2]
        np.subtract.at(groups, guess, run)
        np.add.at(weights, guess, weight.take(run + 1))
    return groups, weights


def _group_sizes(table: IntArray, answers: int) -> Iterator[IntArray]:
    """Yield the group sizes a few guesses at a time: a row per guess and a column per answer."""
    step = _BINS_PER_CHUNK // max(answers, len(table) // 4)
    for start in range(0, table.shape[1], step):
        bins = table[:, start : start + step].astype(np.intp)
        guesses = bins.shape[1]
        bins += np.arange(guesses) * answers
        yield np.bincount(bins.ravel(), minlength=guesses * answers).reshape(guesses, answers)


def repeats_earlier_sizes(table: IntArray, answers: int) -> list[bool]:
    """Return, for each guess, whether an earlier one gives each answer to as many candidates."""
    sizes = [row.tobytes() for chunk in _group_sizes(table, answers) for row in chunk]
    first: dict[bytes, int] = {}
    return [first.setdefault(each, guess) != guess for guess, each in enumerate(sizes)]


def measure_partitions(table: IntArray, answers: int) -> PartitionStats:
    """Measure every guess, by whichever of two methods should be faster.

    Comparing every pair of rows is faster for few candidates. Counting groups is faster for many.
    """
    rows, columns = table.shape
    comparing_work = 2 * rows + rows * (rows + 8) * columns * table.itemsize // 50_000
    work_per_guess = 6 * rows if answers > _MAX_BINS else 2 * rows + answers
    counting_work = 30 + work_per_guess * columns // 2000
    if comparing_work < counting_work and rows < 256:
        return PartitionStats(*_by_comparing_rows(table), comparing_work)
    return PartitionStats(*_by_counting_groups(table, answers), counting_work)


def _by_comparing_rows(table: IntArray) -> tuple[IntArray, IntArray]:
    # Each cell counts the earlier rows that give the same answer to that guess.
    earlier_matches = np.zeros(table.shape, np.uint8)
    for gap in range(1, len(table)):
        earlier_matches[gap:] += (table[gap:] == table[:-gap]).view(np.uint8)
    firsts = (earlier_matches == 0).view(np.uint8)
    return firsts.sum(axis=0, dtype=np.uint8), earlier_matches.sum(axis=0, dtype=np.uint16)


def _by_counting_groups(table: IntArray, answers: int) -> tuple[IntArray, IntArray]:
    if answers > _MAX_BINS:
        size = np.arange(len(table) + 1)
        return _weigh_by_sorting(table, size * (size - 1) // 2)
    groups, squares = [], []
    for sizes in _group_sizes(table, answers):
        groups.append((sizes > 0).sum(axis=1, dtype=np.uint16))
        squares.append(np.einsum("ij,ij->i", sizes, sizes))
    return np.concatenate(groups), (np.concatenate(squares) - len(table)) // 2
