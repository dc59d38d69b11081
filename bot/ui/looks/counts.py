"""How games with counts are drawn: nothing is tied to a letter, and only tries are tracked."""

from collections.abc import Sequence

from bot.game.marks import ELSEWHERE, RIGHT, Row
from bot.game.rules import TRIED, Rules
from bot.ui.looks.letters import Look, grouped
from bot.ui.pen import Pen, Theme
from bot.ui.text import lines


class Pegs(Look):
    """A black peg for each in the right place, and a white one for each elsewhere."""

    def row(self, row: Row, pen: Pen) -> str:
        if pen.spoken:
            return f"{self.code(row.guess, pen)}: {self.said(row.marks)}."
        return f"{self.played(row.guess, pen)}\N{EM SPACE}{self.drawn(row.marks, pen)}"

    def played(self, code: str, pen: Pen) -> str:
        return pen.tiles(code) if pen.tiled else self.code(code, pen)

    def next_row(self, rules: Rules, draft: str, pen: Pen) -> str | None:
        return super().next_row(rules, draft, pen) if pen.tiled else None

    def drawn(self, marks: str, pen: Pen) -> str:
        """Black pegs are faint on a dark screen, so the counts are written out too."""
        black, white = marks.count(RIGHT), marks.count(ELSEWHERE)
        if pen.theme == Theme.HIGH_CONTRAST:
            return f"⚫ {black} ⚪ {white}"
        return f"`{black}+{white}` {'⚫' * black}{'⚪' * white}".rstrip()

    def said(self, marks: str) -> str:
        return f"{marks.count(RIGHT)} right, {marks.count(ELSEWHERE)} elsewhere"

    def summary_row(self, marks: str) -> str:
        pegs = "⚫" * marks.count(RIGHT) + "⚪" * marks.count(ELSEWHERE)
        return pegs.ljust(len(marks), "➖")

    def legend(self, pen: Pen) -> str:
        black, white = ("Right:", "Elsewhere:") if pen.spoken else ("⚫", "⚪")
        return lines(f"{black} each one in the right place", f"{white} each one in the wrong place")

    def tracker(self, rules: Rules, rows: Sequence[Row], pen: Pen) -> str:
        return grouped(rules.alphabet, rules.known(rows), {TRIED: "Tried:", None: "Untried:"})


class Shared(Pegs):
    """One number: the letters that guess and secret have in common."""

    def drawn(self, marks: str, pen: Pen) -> str:
        return f"**{self.said(marks)}**"

    def said(self, marks: str) -> str:
        return "found" if RIGHT in marks else f"{marks.count(ELSEWHERE)} shared"

    def summary_row(self, marks: str) -> str:
        return super().summary_row(marks).replace("⚫", "🟩")

    def legend(self, pen: Pen) -> str:
        return "A repeated letter counts as often as both words hold it."
