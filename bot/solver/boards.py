"""Find the words that fit each board in a game of several boards."""

from dataclasses import dataclass, replace

import numpy as np

from bot.game.marks import Row
from bot.solver.candidates import MAX_WORDS_SHOWN, FilteredPosition, Fit
from bot.solver.codes import IntArray
from bot.solver.contradictions import NothingFits
from bot.solver.position import Position
from bot.solver.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Boards:
    """A position of several boards, together with the words that fit each one that is open."""

    position: Position
    vocabulary: Vocabulary
    open: dict[int, FilteredPosition]
    """The unsolved boards, by their index."""

    @classmethod
    def of(cls, position: Position, vocabulary: Vocabulary) -> "Boards":
        """Raise `NothingFits`, naming the board, if no word fits one of them."""
        found = {}
        for index, rows in enumerate(position.rules.rows_by_board(position.rows)):
            board = replace(position, rows=rows)
            try:
                if not board.won:
                    found[index] = FilteredPosition.of(board, vocabulary)
            except NothingFits as problem:
                raise NothingFits(
                    "Board {board}: {problem}", board=index + 1, problem=problem.message
                ) from None
        return cls(position, vocabulary, found)

    def after(self, row: Row) -> "Boards":
        position = self.position.after(row)
        rows = position.rules.rows_by_board(position.rows)
        still_open = {
            index: board.after(rows[index][-1])
            for index, board in self.open.items()
            if not rows[index][-1].wins
        }
        return Boards(position, self.vocabulary, still_open)

    @property
    def candidates(self) -> list[IntArray]:
        return [board.candidates for board in self.open.values()]

    @property
    def count(self) -> int:
        return sum(map(len, self.candidates))

    def is_candidate(self, word: str) -> bool:
        return any(board.is_candidate(word) for board in self.open.values())

    def fit(self) -> Fit:
        """Sum up the open boards. The words of the board that has the fewest come first."""
        fits = {index: board.fit() for index, board in self.open.items()}
        nearest = sorted(fits.values(), key=lambda fit: fit.count)
        likeliest = dict.fromkeys(word for fit in nearest for word in fit.likeliest)
        nothing = np.empty(0, np.intp)
        others = np.unique(np.concatenate([nothing, *(each.others for each in self.open.values())]))
        return Fit(
            count=self.count,
            likeliest=tuple(likeliest)[:MAX_WORDS_SHOWN],
            others=tuple(self.vocabulary.words_to_show(others, MAX_WORDS_SHOWN)),
            others_count=len(others),
            widened=any(fit.widened for fit in nearest),
            by_board=tuple(
                fits[index].count if index in fits else 0
                for index in range(self.position.rules.boards)
            ),
        )
