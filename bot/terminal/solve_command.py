"""`wordcode solve` shows the words that fit a game's rows, and suggests the next guess."""

import json
from dataclasses import dataclass, replace
from typing import Self

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bot.game.clues import counts_in, how_to_write, read_clues
from bot.game.errors import Refusal, WrongLength
from bot.game.marks import ABSENT, ELSEWHERE, RIGHT, Row
from bot.game.rules import Rules
from bot.solver import Advice, Fit, Position, Strategy, advise
from bot.solver.candidates import FilteredPosition
from bot.solver.vocabulary import vocabulary_for
from bot.terminal.setup import Setup

_STYLES = {RIGHT: "black on green", ELSEWHERE: "black on yellow", ABSENT: "white on bright_black"}


@dataclass(frozen=True)
class SolveSession:
    """One game being solved."""

    setup: Setup
    strategy: str
    given: str
    rows: tuple[Row, ...] = ()

    def with_clues(self, clues: str) -> Self:
        """Return a session with these rows added."""
        rows = read_clues(clues, self.setup.rules, first=len(self.rows) + 1)
        source = f"row {len(self.rows) + 1}" if self.rows else "the clues"
        setup = self.setup.with_length(len(rows[0].guess), source) if rows else self.setup
        return replace(self, setup=setup, rows=self.rows + rows)

    @property
    def position(self) -> Position:
        if len(self.given) > self.setup.rules.length:
            raise WrongLength(f"--given is longer than the {self.setup.rules.noun}.")
        return Position(self.setup.rules, self.rows, self.given)

    def advice(self) -> Advice:
        return advise(self.position, self.setup.lexicon, Strategy(self.strategy))

    def print_json(self) -> None:
        advice = self.advice()
        if advice.fit.widened:
            Console(stderr=True).print(NO_LISTED_SECRET_FITS)
        vocabulary = vocabulary_for(self.setup.rules, self.setup.lexicon)
        candidates = sorted(
            vocabulary.codes.subset(FilteredPosition.of(self.position, vocabulary).candidates)
        )
        words = [suggestion.word for suggestion in advice.suggestions]
        print(
            json.dumps(
                {"remaining": len(candidates), "candidates": candidates, "suggestions": words}
            )
        )

    def show(self) -> None:
        advice, console = self.advice(), Console(highlight=False)
        for row in self.rows:
            console.print(self._format_row(row))
        if self.position.won:
            console.print(f"Solved in {[row.wins for row in self.rows].index(True) + 1}.")
            return
        self._show_words(advice.fit, console)
        if len(self.rows) >= self.setup.rules.limit:
            more = " If your game allows more, set --limit." if self.setup.rules.boards == 1 else ""
            console.print(f"No guesses are left.{more}")
        else:
            console.print(_suggestions_table(advice, self.setup.rules))

    def _show_words(self, fit: Fit, console: Console) -> None:
        self._show_fit(fit, console)

    def _show_fit(self, fit: Fit, console: Console) -> None:
        rules, noun = self.setup.rules, self.setup.rules.noun
        if fit.widened:
            console.print(NO_LISTED_SECRET_FITS)
        fits = f"1 {noun} fits" if fit.count == 1 else f"{fit.count:,} {noun}s fit"
        console.print(f"[bold]{fits}:[/] {_format_words(fit.likeliest, fit.count, rules)}")
        if self.rows and fit.others:
            others = _format_words(fit.others, fit.others_count, rules)
            console.print(f"[dim]Accepted, but not listed as secrets: {others}")

    def run_interactively(self) -> None:
        """Ask for one row at a time. If a row is refused, say why and ask for it again."""
        console, session = Console(highlight=False, markup=False), self
        if self.setup.length_source or len(self.setup.rules.lengths) == 1:
            self.show()
        console.print(self._how_to_write(), "Enter an empty line to stop.")
        while not session.position.won:
            try:
                line = input(f"Row {len(session.rows) + 1}: ")
            except EOFError:
                return
            if not line.strip():
                return
            try:
                updated = session.with_clues(line)
                updated.show()
            except Refusal as refusal:
                console.print(str(refusal), style="red")
            else:
                session = updated

    def _how_to_write(self) -> str:
        return how_to_write(self.setup.rules)

    def _format_marks(self, marks: str) -> Text:
        return Text.assemble(*((kind, _STYLES[kind]) for kind in marks))

    def _format_row(self, row: Row) -> Text:
        if not self.setup.rules.positional:
            return Text.assemble(
                (self.setup.rules.upper(row.guess), "bold"), "  ", counts_in(row, self.setup.rules)
            )
        tiles = zip(self.setup.rules.upper(row.guess), row.marks, strict=True)
        word = Text.assemble(*((f" {letter} ", _STYLES[kind]) for letter, kind in tiles))
        return Text.assemble(word, "  ", self._format_marks(row.marks))


NO_LISTED_SECRET_FITS = "No listed secret fits, so all accepted words were searched instead."


def _format_words(words: tuple[str, ...], count: int, rules: Rules) -> str:
    more = f" and {count - len(words):,} more" if count > len(words) else ""
    return rules.upper(" ".join(words)) + more


def _suggestions_table(advice: Advice, rules: Rules) -> Table:
    searched = any(suggestion.expected for suggestion in advice.suggestions)
    figures = ["Guesses to finish", "Games lost"] if searched else []
    table = Table("Guess", "Could win", *(Column(name, justify="right") for name in figures))
    for rank, each in enumerate(advice.suggestions):
        cells = [rules.upper(each.word), "yes" if each.candidate else "no"]
        if searched:
            cells += [f"{each.expected:.3f}", f"{each.risk:.1%}"]
        table.add_row(*cells, style=None if rank else "bold green")
    return table
