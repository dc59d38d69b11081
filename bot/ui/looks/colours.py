"""How Code Breaker is drawn. Beyond the standard theme, every peg also goes by its letter."""

from collections.abc import Sequence

from bot.game.colours import PEGS
from bot.game.marks import Row
from bot.game.rules import Rules
from bot.ui.looks.counts import Pegs
from bot.ui.looks.letters import Key
from bot.ui.pen import Pen, Theme


class ColouredPegs(Pegs):
    def code(self, code: str, pen: Pen) -> str:
        if pen.spoken:
            return ", ".join(PEGS[key].name for key in code)
        pegs = "".join(PEGS[key].emoji for key in code)
        return f"{pegs} `{code.upper()}`" if pen.theme == Theme.HIGH_CONTRAST else pegs

    def played(self, code: str, pen: Pen) -> str:
        return self.code(code, pen)

    def answer(self, secret: str, pen: Pen) -> str:
        return self.code(secret, pen)

    def next_row(self, rules: Rules, draft: str, pen: Pen) -> str | None:
        if pen.spoken:
            return f"Your row so far: {self.code(draft, pen)}." if draft else None
        pegs = "".join(PEGS[key].emoji for key in draft).ljust(rules.length, "🔳")
        return f"{pegs} `{draft.upper()}`" if draft and pen.theme == Theme.HIGH_CONTRAST else pegs

    def tracker(self, rules: Rules, rows: Sequence[Row], pen: Pen) -> str:
        known = rules.known(rows)
        untried = "".join(key for key in rules.alphabet if key not in known)
        return f"Untried: {self.code(untried, pen)}" if untried else ""

    def keys(self, rules: Rules, pen: Pen) -> Sequence[Key]:
        if pen.spoken:
            return [Key(key, PEGS[key].name.title(), None) for key in rules.alphabet]
        return [Key(key, key.upper(), PEGS[key].emoji) for key in rules.alphabet]

    def how_to_type(self, length: int) -> str:
        return f"{length} pegs as letters or emoji, such as {'RGBYOP'[:length]}"
