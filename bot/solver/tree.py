"""The game tree below one position, built as the search asks for it.

A cost is the total number of guesses over all candidates, plus `LOSS` for each game not won
within the limit. So the cheapest plan loses as few games as possible first.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bot.game.marks import Row
from bot.solver.book import least
from bot.solver.choices import Choices
from bot.solver.codes import Numbers
from bot.solver.hard import Demand, demands_of, meeting
from bot.solver.splits import measure

LOSS = 1 << 20
NEVER = 1 << 36
"""More than any cost."""
SHORTLIST = 256
"""The most guesses that are ever tried at one node."""
_PAIRS_PER_GUESS = 32
"""In ordering guesses, this many pairs left together weigh as much as one guess more."""
_FEW = 12
"""Up to this many candidates, guessing one of them is tried before any other guess is measured."""


class Shortlist(NamedTuple):
    guesses: list[int]
    """The most promising first."""
    floors: list[int]
    """The least that each can cost."""
    rest: int
    """The least that any other guess can cost."""


@dataclass(slots=True, eq=False)
class Node:
    """Candidates that the answers so far have not told apart."""

    members: tuple[int, ...]
    left: int
    """Guesses left. At 0 the games are lost, and paid for, but are played to their end."""
    demands: frozenset[Demand]
    floor: int
    """No plan costs less."""
    best: int = NEVER
    """A plan was found that costs this."""
    hope: int = 0
    """The search found nothing cheaper than this when it was `width` guesses wide."""
    width: int = 0
    shortlist: Shortlist | None = None
    moves: dict[int, "Move"] = field(default_factory=dict)


class Move(NamedTuple):
    """What a guess leads to. Guesses that come to the same are equal."""

    settled: int
    """The cost of the guess itself, and of the groups that need no search."""
    children: tuple[Node, ...]

    def floor(self) -> int:
        return self.settled + sum([child.floor for child in self.children])


class Tree:
    def __init__(self, choices: Choices) -> None:
        self.work = 0
        """A count of the effort so far, the same on every machine."""
        self._choices = choices
        self._feedback = choices.feedback
        self._table = choices.feedback.table(choices.candidates, choices.guesses)
        self._columns: dict[int, list[int]] = {}
        self._nodes: dict[tuple[tuple[int, ...], int, frozenset[Demand]], Node] = {}
        self._branches = len(choices.feedback.shown)
        self.root = Node(tuple(range(len(choices.candidates))), choices.left, frozenset(), 0)

    def shortlist(self, node: Node) -> Shortlist:
        if node.shortlist is None:
            node.shortlist = self._shortlist(node)
        return node.shortlist

    def move(self, node: Node, guess: int) -> Move:
        if guess not in node.moves:
            node.moves[guess] = self._split(node, self._choices.guesses[guess], self._column(guess))
        return node.moves[guess]

    def first_move(self, word: str) -> Move:
        """Any word played at the root, listed or not."""
        answers = self._feedback.answers(self._choices.candidates, word)
        return self._split(self.root, word, answers.tolist())

    def _column(self, guess: int) -> list[int]:
        if guess not in self._columns:
            self.work += 1 + len(self._table) // 50
            self._columns[guess] = self._table[:, guess].tolist()
        return self._columns[guess]

    def _split(self, node: Node, word: str, answers: Sequence[int]) -> Move:
        groups = defaultdict(list)
        for member in node.members:
            groups[answers[member]].append(member)
        self.work += 4 + len(node.members) // 6
        missed = len(node.members) - len(groups.pop(self._feedback.win, ()))
        settled = len(node.members) + (missed * LOSS if node.left == 1 else 0)
        left = max(0, node.left - 1)
        children = []
        for answer, group in groups.items():
            if len(group) <= 2:
                settled += 2 * len(group) - 1 + (len(group) - 1) * LOSS * (left == 1)
                continue
            demands = node.demands
            if self._choices.hard:
                self.work += 5
                demands |= demands_of(Row(word, self._feedback.shown[answer]))
            child = self._node(tuple(group), left, demands)
            if child.floor == child.best:
                settled += child.best
            else:
                children.append(child)
        children.sort(key=lambda child: -len(child.members))
        return Move(settled, tuple(children))

    def _node(self, members: tuple[int, ...], left: int, demands: frozenset[Demand]) -> Node:
        key = (members, left, demands)
        if key not in self._nodes:
            self.work += 3
            node = self._nodes[key] = Node(*key, self._floor(len(members), left))
            if len(members) <= _FEW and left != 1:
                self._try_candidates(node)
        return self._nodes[key]

    def _floor(self, count: int, left: int) -> int:
        """One game can end with the first guess, one for each answer with the second, and so on."""
        cost, turn, endings = 0, 1, 1
        while count > 0:
            cost += count
            count -= endings
            if turn == left:
                cost += max(0, count) * LOSS
            turn, endings = turn + 1, endings * self._branches
        return cost

    def _try_candidates(self, node: Node) -> None:
        """Settle a node where a candidate tells all the others apart, or all but two.

        No other guess does better, since it never wins at once: it takes two guesses a game.
        """
        count, most = len(node.members), 0
        for member in node.members:
            self.work += 1
            answers = self._column(self._choices.own[member])
            most = max(most, len({answers[each] for each in node.members}))
            if most == count:
                node.floor = node.best = 2 * count - 1
                return
        node.floor = max(node.floor, 2 * count)
        if most == count - 1 and node.left != 2:
            node.best = 2 * count

    def _shortlist(self, node: Node) -> Shortlist:
        members = np.array(node.members)
        own = self._choices.own[members]
        table = self._table if node is self.root else self._table[members]
        guesses = self._allowed(node, own)
        if guesses is not None:
            table, own = table.take(guesses, axis=1), np.searchsorted(guesses, own)
        groups, pairs, work = measure(table, len(self._feedback.shown))
        self.work += 40 + work + table.shape[1] // 200
        if node is self.root:
            # No guess can split some of the candidates into more groups than it splits them all.
            self._branches = int(groups.max())

        # A group of s candidates needs at least 2s - 1 more guesses, and a win needs none.
        count = len(members)
        groups = groups.astype(np.int64)
        floors = 3 * count - groups
        floors[own] -= 1
        if node.left == 1:
            floors += (count - 1) * LOSS
        elif node.left == 2:
            floors += (count - groups) * LOSS
        if count > 1:
            floors[groups == 1] = NEVER
        best = least(floors * _PAIRS_PER_GUESS + pairs, SHORTLIST)
        best = best[floors[best] < NEVER]
        listed = floors[best].tolist()
        floors[best] = NEVER
        chosen = best if guesses is None else guesses[best]
        return Shortlist(chosen.tolist(), listed, int(floors.min()))

    def _allowed(self, node: Node, own: Numbers) -> Numbers | None:
        """The guesses worth measuring at this node, or None for all."""
        if node.left <= 1:
            return own
        if node.demands:
            self.work += 3 * len(node.demands)
            return np.flatnonzero(meeting(self._choices.guesses, node.demands))
        return None
