"""Find the cheapest guess by branch and bound. `tree` defines the nodes and their costs.

The cost of a guess is its own cost plus the cost of the best plan for each group of candidates that
it leaves. The search works that out depth first. It skips a guess whose lower bound is no better
than the best cost found so far, and abandons a guess as soon as its groups add up to that.

Trying every guess would take too long, so the search runs in passes. The first pass tries only the
most promising guess at each node, and each later pass tries four times as many. The search stops
when the lower bounds prove that no guess is cheaper, or when its budget is spent.

Budgets count units of work (`Tree.work`), not seconds, so a position always gets the same result.
"""

from contextlib import suppress

from bot.solver.search_space import SearchSpace
from bot.solver.tree import INFINITE_COST, LOSS_PENALTY, Move, Node, Tree

WIDTHS = (1, 4, 16, 64, 256)
"""How many guesses are tried at each node, in each successive pass."""
ROOT_WIDTH_FACTOR = 4
"""How many times wider the search is at the root."""
FIRST_PASS_BUDGET = 300_000
"""The first pass is abandoned after this much work."""
RANK_BUDGET = 250_000
"""Later passes of `Search.rank` stop once the total work reaches this."""
SMALL_RANK_BUDGET = 100_000
"""This replaces RANK_BUDGET where extra work seldom proves anything more.

With fewer than FEW_ANSWERS answers, the tree is too deep. With long words, the early passes already
tell almost all the candidates apart.
"""
FEW_ANSWERS = 100
SETTLED_WIDTH = 16
SETTLED_BUDGET = 20_000
"""After this much work, `Search.rank` stops if a pass of SETTLED_WIDTH or wider gains nothing.

The wider passes then almost always prove the same pick, at several times the cost. That is not so
in hard mode or where games may be lost, as the guesses that avoid a trap there rank poorly.
"""
SETTLED_ROOT_WIDTH = 40
"""Where a search may stop in that way, the pass of SETTLED_WIDTH is this wide at the root."""
COST_BUDGET = 30_000
"""Later passes of `Search.cost` stop once the total work reaches this."""
TIE_BUDGET = 10_000
"""The extra work that is spent looking for a better-liked guess that is just as cheap."""
MIN_BUDGET = 3000
"""A search may do this much work even when the allowance is used up. It settles most endgames."""


class _BudgetExhausted(Exception):
    """The budget has run out."""


class Search:
    """A search of one position. Use each instance for one call. Instances share no state."""

    def __init__(self, space: SearchSpace) -> None:
        self._space = space
        self._tree = Tree(space)
        space.allowance.spend_on_table(len(space.candidates), len(space.guesses))
        self._most_work = max(MIN_BUDGET, space.allowance.left)
        self._width = WIDTHS[0]
        self._budget = FIRST_PASS_BUDGET
        gains_little = space.feedback.answer_count < FEW_ANSWERS or space.feedback.long_words
        self._rank_budget = SMALL_RANK_BUDGET if gains_little else RANK_BUDGET
        self._may_settle = not (gains_little or space.hard)

    def rank(self, shown_count: int) -> dict[int, int]:
        """Return costs by guess index, including the cheapest guess that was found.

        The `shown_count` most promising guesses are costed even if they cannot be the cheapest,
        because the player is shown them as alternatives.
        """
        costs: dict[int, int] = {}
        with suppress(_BudgetExhausted):
            for self._width in WIDTHS:
                previous_cost = self._tree.root.best_cost
                if self._search_root(costs, shown_count):
                    break
                settled = self._has_settled(previous_cost)
                if settled and self._tree.work > SETTLED_BUDGET:
                    break
                self._budget = self._rank_budget
        if costs:
            with suppress(_BudgetExhausted):
                self._search_ties(costs)
        self._space.allowance.spend(self._tree.work)
        return costs

    def cost(self, word: str) -> int | None:
        """Return the cost of playing this word now, or None if the first pass ran out of budget."""
        move = self._tree.first_move(word)
        best = INFINITE_COST
        with suppress(_BudgetExhausted):
            for self._width in WIDTHS:
                best = min(best, self._search_move(move, best))
                self._budget = COST_BUDGET
        self._space.allowance.spend(self._tree.work)
        return best if best < INFINITE_COST else None

    def _has_settled(self, previous_cost: int) -> bool:
        """Return whether the pass that has just ended shows that wider ones would gain little."""
        return (
            self._may_settle
            and self._width >= SETTLED_WIDTH
            and previous_cost == self._tree.root.best_cost < LOSS_PENALTY
        )

    def _search_ties(self, costs: dict[int, int]) -> None:
        """Add to `costs` a guess that is as cheap as the best and wins the tie, if there is one.

        The passes cannot find it, because they abandon any guess that is not strictly cheaper.
        """
        root, tie_break = self._tree.root, self._space.tie_break
        best_cost, to_beat = min((cost, tie_break(guess)) for guess, cost in costs.items())
        guesses, lower_bounds, _ = self._tree.shortlist(root)
        rivals = [
            guess
            for guess, lower_bound in zip(guesses, lower_bounds, strict=True)
            if lower_bound <= best_cost and tie_break(guess) < to_beat
        ]
        self._budget = self._tree.work + TIE_BUDGET
        for guess in sorted(rivals, key=tie_break):
            cost = self._search_move(self._tree.move(root, guess), best_cost + 1)
            if cost <= best_cost:
                costs[guess] = cost
                return

    def _search_root(self, costs: dict[int, int], shown_count: int) -> bool:
        """Run one pass and update `costs`. Return whether the best cost is proven optimal."""
        root = self._tree.root
        guesses, lower_bounds, proven_bound = self._tree.shortlist(root)
        width = shown_count if self._width == 1 else ROOT_WIDTH_FACTOR * self._width
        if self._may_settle and self._width == SETTLED_WIDTH:
            width = SETTLED_ROOT_WIDTH
        tried: set[Move] = set()
        for index, (guess, lower_bound) in enumerate(zip(guesses, lower_bounds, strict=True)):
            is_shown = index < shown_count
            if is_shown or (lower_bound < root.best_cost and len(tried) < width):
                move = self._tree.move(root, guess)
                if is_shown or move not in tried:
                    tried.add(move)
                    cutoff = costs.get(guess, INFINITE_COST if is_shown else root.best_cost)
                    if (cost := self._search_move(move, cutoff)) < cutoff:
                        costs[guess] = cost
                        root.best_cost = min(root.best_cost, cost)
                lower_bound = max(lower_bound, move.lower_bound())
            proven_bound = min(proven_bound, lower_bound)
        return proven_bound >= root.best_cost

    def _search_move(self, move: Move, cutoff: int) -> int:
        """Return the cost of a move, or a value of at least `cutoff` if it cannot beat that."""
        self._tree.work += 2
        if self._tree.work > self._budget or self._tree.work > self._most_work:
            raise _BudgetExhausted
        pass_bounds = [self._pass_bound(child) for child in move.children]
        # Start from the optimistic total, and replace each child's bound with its searched cost.
        cost = move.fixed_cost + sum(pass_bounds)
        for child, pass_bound in zip(move.children, pass_bounds, strict=True):
            if cost >= cutoff:
                break
            self._search_node(child, cutoff - cost + pass_bound)
            cost += child.pass_bound - pass_bound
        return cost

    def _pass_bound(self, node: Node) -> int:
        """Return the node's bound for the current pass.

        A wider pass may find a plan that a narrower one missed, so each pass starts again from the
        proven lower bound.
        """
        if node.width != self._width:
            node.width, node.pass_bound = self._width, node.lower_bound
        return node.pass_bound

    def _search_node(self, node: Node, cutoff: int) -> None:
        """Raise `node.pass_bound` to the cost of the best plan found, or to `cutoff` if lower.

        This also records any cheaper plan, and tightens the node's proven lower bound.
        """
        cost_to_beat = min(cutoff, node.best_cost)
        if node.pass_bound >= cost_to_beat:
            return
        guesses, lower_bounds, proven_bound = self._tree.shortlist(node)
        self._tree.work += 10
        tried: set[Move] = set()
        for index, lower_bound in enumerate(lower_bounds):
            if len(tried) == self._width:
                proven_bound = min(proven_bound, *lower_bounds[index:])
                break
            if lower_bound < cost_to_beat:
                move = self._tree.move(node, guesses[index])
                if move not in tried:
                    tried.add(move)
                    if (cost := self._search_move(move, cost_to_beat)) < cost_to_beat:
                        cost_to_beat = node.best_cost = cost
                lower_bound = max(lower_bound, move.lower_bound())
            if lower_bound < proven_bound:
                proven_bound = lower_bound
        node.lower_bound = max(node.lower_bound, proven_bound)
        node.pass_bound = max(node.lower_bound, cost_to_beat)
