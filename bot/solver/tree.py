"""The game tree below one position. Nodes are built only when the search asks for them.

A node is a set of candidates. A guess divides it into groups that give the same answer, and each
group is a child node. Different guesses that lead to the same group share its node.

A plan says what to guess at a node and at every node below it. Its cost is the total number of
guesses, over one game for each candidate, plus `LOSS_PENALTY` for each game that is not won within
the limit. The penalty outweighs any number of guesses, so the cheapest plan loses the fewest games,
and among such plans uses the fewest guesses.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from bot.game.marks import Row
from bot.solver.codes import IntArray
from bot.solver.hard_mode import Demand, demands_of, meets_demands
from bot.solver.partitions import measure_partitions
from bot.solver.search_space import SearchSpace
from bot.solver.shortlist import INFINITE_COST, LOSS_PENALTY, Shortlist, rank_guesses, twins_last

__all__ = ["INFINITE_COST", "LOSS_PENALTY", "Move", "Node", "Shortlist", "Tree"]

_FEW_CANDIDATES = 12
"""A node with at most this many candidates tries them as guesses before it measures any others."""
_MIN_CANDIDATES_FOR_TWINS = 20
"""With fewer candidates, guesses that are not twins often leave groups of the same sizes."""


@dataclass(slots=True, eq=False)
class Node:
    """Candidates that the answers so far have not told apart."""

    members: tuple[int, ...]
    guesses_left: int
    """At 0 the games are already lost and penalised, but their remaining guesses still count."""
    demands: frozenset[Demand]
    """What hard mode requires of a guess here, beyond what it requires at the root."""
    lower_bound: int
    """It is proven that no plan costs less than this."""
    best_cost: int = INFINITE_COST
    """The cost of the cheapest plan found so far."""
    pass_bound: int = 0
    """The pass that tried `width` guesses at each node found no plan cheaper than this."""
    width: int = 0
    shortlist: Shortlist | None = None
    moves: dict[int, "Move"] = field(default_factory=dict)


class Move(NamedTuple):
    """The result of one guess at one node. Guesses with the same result have equal moves."""

    fixed_cost: int
    """The cost of the guess itself, and of the groups that need no search."""
    children: tuple[Node, ...]

    def lower_bound(self) -> int:
        return self.fixed_cost + sum([child.lower_bound for child in self.children])


class Tree:
    def __init__(self, space: SearchSpace) -> None:
        self.work = 0
        """The effort spent so far. It is counted, not timed, so it is the same on every machine."""
        self._space = space
        self._feedback = space.feedback
        self._table = space.feedback.table(space.candidates, space.guesses)
        self._candidate_columns: list[int] = space.candidate_columns.tolist()
        self._columns: dict[int, list[int]] = {}
        self._nodes: dict[tuple[tuple[int, ...], int, frozenset[Demand]], Node] = {}
        self._max_groups = space.feedback.answer_count
        self.root = Node(tuple(range(len(space.candidates))), space.guesses_left, frozenset(), 0)

    def shortlist(self, node: Node) -> Shortlist:
        if node.shortlist is None:
            node.shortlist = self._build_shortlist(node)
        return node.shortlist

    def move(self, node: Node, guess: int) -> Move:
        if guess not in node.moves:
            node.moves[guess] = self._build_move(
                node, self._space.guesses[guess], self._column(guess)
            )
        return node.moves[guess]

    def first_move(self, word: str) -> Move:
        """Return the move for playing this word at the root. The word need not be listed."""
        answers = self._feedback.answers(self._space.candidates, word)
        return self._build_move(self.root, word, answers.tolist())

    def _column(self, guess: int) -> list[int]:
        if guess not in self._columns:
            self.work += 1 + len(self._table) // 50
            self._columns[guess] = self._table[:, guess].tolist()
        return self._columns[guess]

    def _build_move(self, node: Node, word: str, answers: Sequence[int]) -> Move:
        groups = defaultdict(list)
        for member in node.members:
            groups[answers[member]].append(member)
        self.work += 4 + len(node.members) // 6
        missed = len(node.members) - len(groups.pop(self._feedback.win, ()))
        fixed_cost = len(node.members) + (missed * LOSS_PENALTY if node.guesses_left == 1 else 0)
        guesses_left = max(0, node.guesses_left - 1)
        children = []
        for answer, group in groups.items():
            # A group of one or two needs no search: guess its candidates in turn.
            if len(group) <= 2:
                fixed_cost += (
                    2 * len(group) - 1 + (len(group) - 1) * LOSS_PENALTY * (guesses_left == 1)
                )
                continue
            demands = node.demands
            if self._space.hard:
                self.work += 5
                demands |= demands_of(Row(word, self._feedback.marks_of(answer)))
            child = self._node(tuple(group), guesses_left, demands)
            if child.lower_bound == child.best_cost:
                fixed_cost += child.best_cost
            else:
                children.append(child)
        children.sort(key=lambda child: -len(child.members))
        return Move(fixed_cost, tuple(children))

    def _node(
        self, members: tuple[int, ...], guesses_left: int, demands: frozenset[Demand]
    ) -> Node:
        key = (members, guesses_left, demands)
        if key not in self._nodes:
            self.work += 3
            node = self._nodes[key] = Node(*key, self._lower_bound(len(members), guesses_left))
            if len(members) <= _FEW_CANDIDATES and guesses_left != 1:
                self._try_candidates(node)
        return self._nodes[key]

    def _lower_bound(self, count: int, guesses_left: int) -> int:
        """Return the least that any plan for `count` candidates can cost.

        At best, the first guess wins one game, the second wins one game for each possible answer to
        the first, and so on.
        """
        cost, turn, possible_wins = 0, 1, 1
        while count > 0:
            cost += count
            count -= possible_wins
            if turn == guesses_left:
                cost += max(0, count) * LOSS_PENALTY
            turn, possible_wins = turn + 1, possible_wins * self._max_groups
        return cost

    def _try_candidates(self, node: Node) -> None:
        """Solve a small node at once if guessing one of its candidates is provably best.

        That is so if the candidate tells all the others apart, or all but one pair. A guess that is
        not a candidate cannot do better: it never wins at once, so it needs at least two guesses
        per game.
        """
        count, most_groups = len(node.members), 0
        of_members = itemgetter(*node.members)
        for guess in of_members(self._candidate_columns):
            self.work += 1
            groups = len(set(of_members(self._columns.get(guess) or self._column(guess))))
            if groups > most_groups:
                most_groups = groups
            if most_groups == count:
                node.lower_bound = node.best_cost = 2 * count - 1
                return
        node.lower_bound = max(node.lower_bound, 2 * count)
        if most_groups == count - 1 and node.guesses_left != 2:
            node.best_cost = 2 * count

    def _build_shortlist(self, node: Node) -> Shortlist:
        members = np.array(node.members)
        candidate_columns = self._space.candidate_columns[members]
        table = self._table if node is self.root else self._table[members]
        guesses = self._allowed_guesses(node, candidate_columns)
        if guesses is not None:
            table = table.take(guesses, axis=1)
            candidate_columns = np.searchsorted(guesses, candidate_columns)
        stats = measure_partitions(table, self._feedback.answer_count)
        self.work += 40 + stats.work + table.shape[1] // 200
        if node is self.root:
            # No guess can divide a subset of the candidates into more groups than the whole set.
            self._max_groups = int(stats.groups.max())
        shortlist = rank_guesses(stats, candidate_columns, node.guesses_left)
        if self._space.symmetric and len(members) >= _MIN_CANDIDATES_FOR_TWINS:
            self.work += 50 + len(members) // 3
            shortlist = twins_last(shortlist, table, self._feedback.answer_count)
        if guesses is None:
            return shortlist
        return shortlist._replace(guesses=guesses[shortlist.guesses].tolist())

    def _allowed_guesses(self, node: Node, candidate_columns: IntArray) -> IntArray | None:
        """Return the guesses that are worth measuring at this node, or None if all of them are."""
        if node.guesses_left <= 1:
            return candidate_columns
        if node.demands:
            self.work += 3 * len(node.demands)
            return np.flatnonzero(meets_demands(self._space.guesses, node.demands))
        return None
