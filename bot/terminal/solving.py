"""`wordcode solve`."""

import json
from dataclasses import dataclass, replace

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bot.game.clues import counts_in, how_to_write, read_clues
from bot.game.errors import Refusal, WrongLength
from bot.game.marks import ABSENT, ELSEWHERE, RIGHT, Row
from bot.solver import Advice, Position, Strategy, advise
from bot.solver.book import book_for
from bot.solver.fit import Situation
from bot.terminal.setting import Setting

_STYLES = {RIGHT: "black on green", ELSEWHERE: "black on yellow", ABSENT: "white on bright_black"}


@dataclass(frozen=True)
class Sitting:
    """One game being solved."""

    setting: Setting
    strategy: str
    given: str
    rows: tuple[Row, ...] = ()

    def told(self, clues: str) -> "Sitting":
        """The game after these rows too."""
        rows = read_clues(clues, self.setting.rules, first=len(self.rows) + 1)
        source = f"row {len(self.rows) + 1}" if self.rows else "the clues"
        setting = self.setting.sized(len(rows[0].guess), source) if rows else self.setting
        return replace(self, setting=setting, rows=self.rows + rows)

    @property
    def position(self) -> Position:
        if len(self.given) > self.setting.rules.length:
            raise WrongLength(f"--given is longer than the {self.setting.rules.noun}.")
        return Position(self.setting.rules, self.rows, self.given)

    def advice(self) -> Advice:
        return advise(self.position, self.setting.lexicon, Strategy(self.strategy))

    def print_json(self) -> None:
        advice = self.advice()
        if advice.fit.widened:
            Console(stderr=True).print(_WIDENED)
        book = book_for(self.setting.rules, self.setting.lexicon)
        candidates = sorted(book.codes.only(Situation.of(self.position, book).candidates))
        words = [suggestion.word for suggestion in advice.suggestions]
        print(
            json.dumps(
                {"remaining": len(candidates), "candidates": candidates, "suggestions": words}
            )
        )

    def show(self) -> None:
        advice, console = self.advice(), Console(highlight=False)
        for row in self.rows:
            console.print(self._draw(row))
        if self.position.won:
            console.print(f"Solved in {[row.wins for row in self.rows].index(True) + 1}.")
            return
        fit, noun = advice.fit, self.setting.rules.noun
        if fit.widened:
            console.print(_WIDENED)
        fits = f"1 {noun} fits" if fit.count == 1 else f"{fit.count:,} {noun}s fit"
        console.print(f"[bold]{fits}:[/] {_some(fit.likeliest, fit.count)}")
        if self.rows and fit.others:
            others = _some(fit.others, fit.others_count)
            console.print(f"[dim]Accepted, but not listed as secrets: {others}")
        if len(self.rows) >= self.setting.rules.limit:
            console.print("No guesses are left. If the game has more, give --limit.")
        else:
            console.print(_table(advice))

    def converse(self) -> None:
        """Ask for one row after another. A mistaken row is refused and asked for again."""
        console, sitting = Console(highlight=False, markup=False), self
        if self.setting.length_from or len(self.setting.rules.lengths) == 1:
            self.show()
        console.print(how_to_write(self.setting.rules), "An empty line ends.")
        while not sitting.position.won:
            try:
                line = input(f"Row {len(sitting.rows) + 1}: ")
            except EOFError:
                return
            if not line.strip():
                return
            try:
                longer = sitting.told(line)
                longer.show()
            except Refusal as refusal:
                console.print(str(refusal), style="red")
            else:
                sitting = longer

    def _draw(self, row: Row) -> Text:
        if not self.setting.rules.positional:
            return Text.assemble(
                (row.guess.upper(), "bold"), "  ", counts_in(row, self.setting.rules)
            )
        tiles = zip(row.guess.upper(), row.marks, strict=True)
        word = Text.assemble(*((f" {letter} ", _STYLES[kind]) for letter, kind in tiles))
        return Text.assemble(word, "  ", *((kind, _STYLES[kind]) for kind in row.marks))


_WIDENED = "No listed secret fits, so these are all the accepted words that do."


def _some(words: tuple[str, ...], count: int) -> str:
    more = f" and {count - len(words):,} more" if count > len(words) else ""
    return " ".join(words).upper() + more


def _table(advice: Advice) -> Table:
    searched = any(suggestion.expected for suggestion in advice.suggestions)
    figures = ["Guesses to finish", "Games lost"] if searched else []
    table = Table("Guess", "Could win", *(Column(name, justify="right") for name in figures))
    for rank, each in enumerate(advice.suggestions):
        cells = [each.word.upper(), "yes" if each.candidate else "no"]
        if searched:
            cells += [f"{each.expected:.3f}", f"{each.risk:.1%}"]
        table.add_row(*cells, style=None if rank else "bold green")
    return table
