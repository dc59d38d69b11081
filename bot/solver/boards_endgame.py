"""Search the end of a game of several boards, over every set of different secrets that fits.

A board is a bit mask of its candidates, and a state is the sorted masks of the open boards. A cost
is the total of guesses over all those sets of secrets, plus `LOSS` for each that is lost.
"""

from itertools import product
from math import prod

from bot.solver.allowance import Allowance
from bot.solver.codes import IntArray

LOSS = 1 << 30
State = tuple[int, ...]


class OutOfWork(Exception):
    """The search has used its allowance."""


class Endgame:
    def __init__(self, table: IntArray, boards: list[list[int]], win: int, work: Allowance) -> None:
        """The table has a row per candidate and a column per guess. A board lists its rows.

        The first guesses must be the candidates, in the same order.
        """
        self._answers: list[list[int]] = table.T.tolist()
        self._probes = range(len(table), len(self._answers))
        self._win, self._work = win, work
        self._splits: dict[tuple[int, int], list[int]] = {}
        self._costs: dict[tuple[State, int], int] = {}
        self._root = tuple(sorted(sum(1 << row for row in board) for board in boards))
        self.games = _games(self._root)

    def mean_and_risk(self, guess: int, left: int) -> tuple[float, float]:
        lost, guesses = divmod(self._cost_of(guess, self._root, left), LOSS)
        return guesses / self.games, lost / self.games

    def _cost_of(self, guess: int, state: State, left: int) -> int:
        cost = 0
        for outcome in product(*(self._split(board, guess) for board in state)):
            self._work.spend(1)
            after = tuple(sorted(filter(None, outcome)))
            # A word cannot be the secret of two boards.
            if len(after) >= len(state) - 1:
                games = _games(after)
                lost = left == 1 and after
                cost += games * (1 + LOSS if lost else 1) + self._best(after, left - 1, games)
        return cost

    def _best(self, state: State, left: int, games: int) -> int:
        if not state or not games:
            return 0
        if (state, left) not in self._costs:
            if self._work.used_up:
                raise OutOfWork
            self._costs[state, left] = self._search(state, left, games)
        return self._costs[state, left]

    def _search(self, state: State, left: int, games: int) -> int:
        if known := [board for board in state if board.bit_count() == 1]:
            # A known word must be played anyway, and what it reveals is worth the most now.
            return self._cost_of(known[0].bit_length() - 1, state, left)
        wins: dict[int, int] = {}
        for index, board in enumerate(state):
            others = state[:index] + state[index + 1 :]
            for word in _members(board):
                won = _games(tuple(other & ~(1 << word) for other in others))
                wins[word] = wins.get(word, 0) + won
        best = LOSS * LOSS
        for guess in [*sorted(wins, key=lambda word: -wins[word]), *self._probes]:
            # Each board takes a guess, and so does this one whenever it misses.
            if games * (len(state) + 1) - wins.get(guess, 0) >= best:
                break
            self._work.spend(1)
            if guess in wins or any(len(self._split(board, guess)) > 1 for board in state):
                best = min(best, self._cost_of(guess, state, left))
        return best

    def _split(self, board: int, guess: int) -> list[int]:
        """Return the boards that the guess may leave, with 0 for a win."""
        if (board, guess) not in self._splits:
            groups: dict[int, int] = {}
            for word in _members(board):
                answer = self._answers[guess][word]
                groups[answer] = 0 if answer == self._win else groups.get(answer, 0) | 1 << word
            self._splits[board, guess] = list(groups.values())
        return self._splits[board, guess]


def _members(board: int) -> list[int]:
    return [word for word in range(board.bit_length()) if board >> word & 1]


def _games(state: State) -> int:
    """Count the ways to give every board a different secret."""
    seen = 0
    for board in state:
        if seen & board:
            first, *rest = state
            return sum(
                _games(tuple(other & ~(1 << word) for other in rest)) for word in _members(first)
            )
        seen |= board
    return prod(map(int.bit_count, state))
