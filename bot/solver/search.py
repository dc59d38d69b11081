"""Branch and bound for the cheapest guess, widening until it is proven or the budget is spent.

Budgets are counted in the tree's units of work, not timed, so that answers repeat.
"""

from contextlib import suppress

from bot.solver.choices import Choices
from bot.solver.tree import NEVER, Move, Node, Tree

WIDTHS = (1, 4, 16, 64, 256)
"""How many guesses are tried at each node, pass by pass."""
ROOT_FACTOR = 4
"""How many times wider the search is at the root."""
FIRST_BUDGET = 300_000
"""The work after which even the first pass is given up."""
RANK_BUDGET = 250_000
"""The work after which the search for the best guess stops widening."""
DEEP_BUDGET = 100_000
"""The same where a guess has few answers: the tree is deep, and more work seldom proves more."""
FEW_ANSWERS = 100
COST_BUDGET = 30_000
"""The work after which the search for the cost of one guess stops widening."""


class _Spent(Exception):
    """The budget has run out."""


class Search:
    """One question about one position. It shares nothing with any other."""

    def __init__(self, choices: Choices) -> None:
        self._tree = Tree(choices)
        self._width = WIDTHS[0]
        self._budget = FIRST_BUDGET
        self._deep = len(choices.feedback.shown) < FEW_ANSWERS

    def rank(self, rivals: int) -> dict[int, int]:
        """The costs of the cheapest guess found, and of this many of the most promising."""
        costs: dict[int, int] = {}
        with suppress(_Spent):
            for self._width in WIDTHS:
                if self._improve(costs, rivals):
                    break
                self._budget = DEEP_BUDGET if self._deep else RANK_BUDGET
        return costs

    def cost(self, word: str) -> int | None:
        """The cost of playing this word now, unless even one pass is too much work."""
        move = self._tree.first_move(word)
        best = NEVER
        with suppress(_Spent):
            for self._width in WIDTHS:
                best = min(best, self._play(move, best))
                self._budget = COST_BUDGET
        return best if best < NEVER else None

    def _improve(self, costs: dict[int, int], rivals: int) -> bool:
        """Make one pass over the first guesses, and say whether the cheapest is now proven."""
        root = self._tree.root
        guesses, floors, proven = self._tree.shortlist(root)
        width = rivals if self._width == 1 else ROOT_FACTOR * self._width
        tried: set[Move] = set()
        for place, (guess, floor) in enumerate(zip(guesses, floors, strict=True)):
            rival = place < rivals
            if rival or (floor < root.best and len(tried) < width):
                move = self._tree.move(root, guess)
                if rival or move not in tried:
                    tried.add(move)
                    ceiling = costs.get(guess, NEVER if rival else root.best)
                    if (cost := self._play(move, ceiling)) < ceiling:
                        costs[guess] = cost
                        root.best = min(root.best, cost)
                floor = max(floor, move.floor())
            proven = min(proven, floor)
        return proven >= root.best

    def _play(self, move: Move, ceiling: int) -> int:
        """The cost of a move, or at least the ceiling if nothing cheaper is found."""
        self._tree.work += 2
        if self._tree.work > self._budget:
            raise _Spent
        hopes = [self._hope(child) for child in move.children]
        cost = move.settled + sum(hopes)
        for child, hope in zip(move.children, hopes, strict=True):
            if cost >= ceiling:
                break
            self._solve(child, ceiling - cost + hope)
            cost += child.hope - hope
        return cost

    def _hope(self, node: Node) -> int:
        """What a narrower pass failed to find proves nothing, so each pass starts at the floor."""
        if node.width != self._width:
            node.width, node.hope = self._width, node.floor
        return node.hope

    def _solve(self, node: Node, ceiling: int) -> None:
        """Raise the node's hope to the cost of its best plan, or else to the ceiling."""
        goal = min(ceiling, node.best)
        if node.hope >= goal:
            return
        guesses, floors, proven = self._tree.shortlist(node)
        self._tree.work += 10
        tried: set[Move] = set()
        for place, floor in enumerate(floors):
            if len(tried) == self._width:
                proven = min(proven, *floors[place:])
                break
            if floor < goal:
                move = self._tree.move(node, guesses[place])
                if move not in tried:
                    tried.add(move)
                    if (cost := self._play(move, goal)) < goal:
                        goal = node.best = cost
                floor = max(floor, move.floor())
            if floor < proven:
                proven = floor
        node.floor = max(node.floor, proven)
        node.hope = max(node.floor, goal)
