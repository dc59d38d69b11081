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
        piece = table[:, start : start + step]
        bins = piece + np.arange(piece.shape[1]) * answers
        yield np.bincount(bins.ravel(), minlength=piece.shape[1] * answers).reshape(-1, answers)


def measure(table: Numbers, answers: int) -> Splits:
    """Comparing every pair of rows is quicker for few candidates, and counting for many."""
    rows, columns = table.shape
    comparing = rows * 5 + rows * (rows + 8) * columns * table.itemsize // 40_000
    counting = 15 + (rows * 2 + answers) * columns // 800
    if comparing < counting and rows < 256:
        return Splits(*_compare(table), comparing)
    return Splits(*_count(table, answers), counting)


def _compare(table: Numbers) -> tuple[Numbers, Numbers]:
    groups = np.ones(table.shape[1], np.uint8)
    pairs = np.zeros(table.shape[1], np.uint16)
    for row in range(1, len(table)):
        twins = np.add.reduce((table[:row] == table[row]).view(np.uint8), axis=0, dtype=np.uint8)
        groups += (twins == 0).view(np.uint8)
        pairs += twins
    return groups, pairs


def _count(table: Numbers, answers: int) -> tuple[Numbers, Numbers]:
    groups, squares = [], []
    for sizes in group_sizes(table, answers):
        groups.append(np.count_nonzero(sizes, axis=1))
        squares.append(np.einsum("ij,ij->i", sizes, sizes))
    return np.concatenate(groups), (np.concatenate(squares) - len(table)) // 2
