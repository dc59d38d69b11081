"""How Word Code is drawn: a mark for each letter. Other looks override what differs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.marks import ABSENT, ELSEWHERE, RIGHT, Row
from bot.game.rules import Rules
from bot.ui.pen import BLANK, SPOKEN, Pen
from bot.ui.text import lines

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_HALF_A_KEY = "\N{EN SPACE}\N{THIN SPACE}"


class Key(NamedTuple):
    """A button that adds one symbol to a guess."""

    symbol: str
    label: str
    emoji: str | None


@dataclass(frozen=True)
class Look:
    about: str
    """The rules in a sentence or two, for /help."""
    example: tuple[str, str]
    """A secret and a guess, from which /help works a row."""

    def row(self, row: Row, pen: Pen) -> str:
        if pen.spoken:
            pairs = zip(row.guess, row.marks, strict=True)
            said = ", ".join(f"{letter.upper()} {SPOKEN[kind]}" for letter, kind in pairs)
            return f"{row.guess.upper()}: {said}."
        if pen.tiled:
            return pen.tiles(row.guess, row.marks)
        return f"{pen.squares(row.marks)} {self.code(row.guess, pen)}"

    def next_row(self, rules: Rules, draft: str, pen: Pen) -> str | None:
        """The row that waits to be played, with the keys that have been pressed so far."""
        if pen.spoken:
            return None
        return (pen.tiles([BLANK]) if pen.tiled else "🔳") * rules.length

    def code(self, code: str, pen: Pen) -> str:
        return code.upper() if pen.spoken else f"`{code.upper()}`"

    def answer(self, secret: str, pen: Pen) -> str:
        return f"**[{secret.upper()}](https://en.wiktionary.org/wiki/{secret}#English)**"

    def summary_row(self, marks: str) -> str:
        return Pen().squares(marks)

    def legend(self, pen: Pen) -> str:
        meanings = {RIGHT: "in the right place", ELSEWHERE: "elsewhere in the word"}
        meanings[ABSENT] = "not in the word"
        return lines(
            *(
                f"{SPOKEN[kind].title()}: {meaning}."
                if pen.spoken
                else f"{pen.squares(kind)} {meaning}"
                for kind, meaning in meanings.items()
            )
        )

    def tracker(self, rules: Rules, rows: Sequence[Row], pen: Pen) -> str:
        """What is known of each letter."""
        known = rules.known(rows)
        if pen.tiled:
            return "\n".join(
                _HALF_A_KEY * indent + pen.tiles(keys, map(known.get, keys))
                for indent, keys in zip((0, 1, 3), _KEYBOARD, strict=True)
            )
        labels: dict[str | None, str] = {
            kind: f"{said.title()}:" if pen.spoken else pen.squares(kind)
            for kind, said in SPOKEN.items()
        }
        return grouped(rules.alphabet, known, {**labels, None: "Untried:"})

    def keys(self, rules: Rules, pen: Pen) -> Sequence[Key]:
        return ()

    def how_to_type(self, length: int) -> str:
        return f"A word of {length} letters"


def grouped(alphabet: str, known: dict[str, str], labels: dict[str | None, str]) -> str:
    """A line for each kind of knowledge that any letter has."""
    groups = {
        label: " ".join([letter for letter in alphabet if known.get(letter) == kind]).upper()
        for kind, label in labels.items()
    }
    return "\n".join(f"{label} {letters}" for label, letters in groups.items() if letters)
