"""`wordcode solve` for a game of several boards."""

import json
from dataclasses import dataclass, replace
from typing import Self

from rich.console import Console
from rich.text import Text

from bot.game.board_clues import how_to_write_boards, read_board_clues
from bot.game.errors import BadOption
from bot.game.marks import BETWEEN_BOARDS, SOLVED, Row
from bot.solver import Fit
from bot.solver.boards import Boards
from bot.solver.vocabulary import vocabulary_for
from bot.terminal.solve_command import NO_LISTED_SECRET_FITS, SolveSession


@dataclass(frozen=True)
class BoardsSession(SolveSession):
    def with_clues(self, clues: str) -> Self:
        if self.given:
            raise BadOption(f"{self.setup.rules.title} shows no letters: leave out --given.")
        return replace(self, rows=self.rows + read_board_clues(clues, self.setup.rules, self.rows))

    def print_json(self) -> None:
        advice, boards = self.advice(), self._boards()
        if advice.fit.widened:
            Console(stderr=True).print(NO_LISTED_SECRET_FITS)
        words: list[list[str]] = [[] for _ in range(self.setup.rules.boards)]
        for index, board in boards.open.items():
            words[index] = sorted(boards.vocabulary.codes.subset(board.candidates))
        result = {
            "remaining": advice.fit.by_board,
            "candidates": words,
            "suggestions": [suggestion.word for suggestion in advice.suggestions],
        }
        print(json.dumps(result))

    def _boards(self) -> Boards:
        return Boards.of(self.position, vocabulary_for(self.setup.rules, self.setup.lexicon))

    def _how_to_write(self) -> str:
        return how_to_write_boards(self.setup.rules)

    def _show_words(self, fit: Fit, console: Console) -> None:
        boards = self._boards().open
        for index in range(self.setup.rules.boards):
            console.print(f"Board {index + 1}: ", end="")
            if index in boards:
                self._show_fit(boards[index].fit(), console)
            else:
                console.print("Solved.")

    def _format_row(self, row: Row) -> Text:
        boards = (
            Text(SOLVED.center(len(row.guess))) if marks == SOLVED else self._format_marks(marks)
            for marks in row.marks.split(BETWEEN_BOARDS)
        )
        return Text("  ").join([Text(self.setup.rules.upper(row.guess), "bold"), *boards])
