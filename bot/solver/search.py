"""Branch and bound for the cheapest guess, widening until it is proven or the budget is spent."""

from contextlib import suppress

from bot.solver.choices import Choices
from bot.solver.tree import NEVER, Move, Node, Tree

WIDTHS = (1, 4, 16, 64, 256)
"""How many guesses are tried at each node, pass by pass."""
BUDGET = 400_000
"""The work allowed for one position. It is counted, not timed, so that answers repeat."""


class _Spent(Exception):
    """The budget has run out."""


class Search:
    """One search of one position. It shares nothing with any other."""

    def __init__(self, choices: Choices) -> None:
        self._tree = Tree(choices)
        self._width = 0

    def rank(self, count: int) -> dict[int, int]:
        """The costs of the cheapest guess and of a few rivals, if the budget allows."""
        tree, root = self._tree, self._tree.root
        guesses, floors, _ = tree.shortlist(root)
        costs: dict[int, int] = {}
        with suppress(_Spent):
            for self._width in WIDTHS:
                tried: set[Move] = set()
                proven = NEVER
                for place, (guess, floor) in enumerate(zip(guesses, floors, strict=True)):
                    rival = place < count
                    if rival or (floor < root.best and len(tried) < 4 * self._width):
                        move = tree.move(root, guess)
                        ceiling = NEVER if rival and guess not in costs else root.best
                        if rival or move not in tried:
                            tried.add(move)
                            if (cost := self._play(move, ceiling)) < ceiling:
                                costs[guess] = cost
                                root.best = min(root.best, cost)
                        floor = max(floor, move.floor())
                    proven = min(proven, floor)
                if proven >= root.best:
                    break
        return costs

    def cost(self, word: str) -> int | None:
        """The cost of playing this word now, if the budget allows."""
        move = self._tree.first_move(word)
        best = NEVER
        with suppress(_Spent):
            for self._width in WIDTHS:
                best = min(best, self._play(move, best))
        return best if best < NEVER else None

    def _play(self, move: Move, ceiling: int) -> int:
        """The cost of a move, or at least the ceiling if nothing cheaper is found."""
        self._tree.work += 2
        if self._tree.work > BUDGET:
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
