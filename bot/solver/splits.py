"""How well each guess splits the candidates into groups that give the same answer.

A table has a row for each candidate and a column for each guess.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bot.solver.codes import Numbers

_BINS = 50_000
"""Bins counted at once: few enough to stay in the processor's cache."""


class Splits(NamedTuple):
    groups: Numbers
    """How many different answers each guess can get."""
    pairs: Numbers
    """How many pairs of candidates each guess fails to tell apart."""
    work: int
    """What finding this cost, in the units of the search's budget."""


def group_sizes(table: Numbers, answers: int) -> Iterator[Numbers]:
    """The size of each answer's group, with a row for each guess, a few guesses at a time."""
    step = _BINS // max(answers, len(table) // 4)
    for start in range(0, table.shape[1], step):
        bins = table[:, start : start + step].astype(np.intp)
        guesses = bins.shape[1]
        bins += np.arange(guesses) * answers
        yield np.bincount(bins.ravel(), minlength=guesses * answers).reshape(guesses, answers)


def measure(table: Numbers, answers: int) -> Splits:
    """Comparing every pair of rows is quicker for few candidates, and counting for many."""
    rows, columns = table.shape
    comparing = 2 * rows + rows * (rows + 8) * columns * table.itemsize // 50_000
    counting = 30 + (2 * rows + answers) * columns // 2000
    if comparing < counting and rows < 256:
        return Splits(*_compare(table), comparing)
    return Splits(*_count(table, answers), counting)


def _compare(table: Numbers) -> tuple[Numbers, Numbers]:
    twins = np.zeros(table.shape, np.uint8)  # How many earlier rows give the same answer.
    for gap in range(1, len(table)):
        twins[gap:] += (table[gap:] == table[:-gap]).view(np.uint8)
    firsts = (twins == 0).view(np.uint8)
    return firsts.sum(axis=0, dtype=np.uint8), twins.sum(axis=0, dtype=np.uint16)


def _count(table: Numbers, answers: int) -> tuple[Numbers, Numbers]:
    groups, squares = [], []
    for sizes in group_sizes(table, answers):
        groups.append((sizes > 0).sum(axis=1, dtype=np.uint16))
        squares.append(np.einsum("ij,ij->i", sizes, sizes))
    return np.concatenate(groups), (np.concatenate(squares) - len(table)) // 2
