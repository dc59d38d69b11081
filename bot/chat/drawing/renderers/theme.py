"""Drawing marks and letters in a viewer's theme."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from bot.game.language import ENGLISH, Language
from bot.game.marks import ABSENT, ELSEWHERE, RIGHT


class Theme(StrEnum):
    STANDARD = "standard"
    HIGH_CONTRAST = "high-contrast"
    TEXT = "text"


SQUARES = {"green": "🟩", "yellow": "🟨", "orange": "🟧", "blue": "🟦", "dark": "⬛"}
UNTRIED = "light"
BLANK = "blank"
"""The name used in place of a letter for the empty tile."""
_HALF_A_KEY = "\N{EN SPACE}\N{THIN SPACE}"
_COLOURS: dict[str, dict[str | None, str]] = {
    Theme.STANDARD: {RIGHT: "green", ELSEWHERE: "yellow", ABSENT: "dark", None: UNTRIED},
    Theme.HIGH_CONTRAST: {RIGHT: "orange", ELSEWHERE: "blue", ABSENT: "dark", None: UNTRIED},
}

TileSet = Mapping[tuple[str, str], str]
"""One language's emoji, by colour and letter. It is either complete or empty."""


@dataclass(frozen=True)
class ThemeRenderer:
    name: str = Theme.STANDARD
    tile_set: TileSet = field(default_factory=dict)
    language: Language = ENGLISH

    @property
    def text_only(self) -> bool:
        """Whether to use words in place of squares, for a screen reader."""
        return self.name == Theme.TEXT

    @property
    def has_tiles(self) -> bool:
        return bool(self.tile_set) and not self.text_only

    def upper(self, text: str) -> str:
        return self.language.upper(text)

    def colour(self, mark: str | None) -> str:
        """A letter with no mark has not been tried."""
        return _COLOURS[self.name][mark]

    def squares(self, marks: str) -> str:
        return "".join(SQUARES[self.colour(mark)] for mark in marks)

    def tile(self, letter: str, mark: str | None = None) -> str:
        return self.tile_set[self.colour(mark), letter]

    def tiles(self, letters: str, marks: str) -> str:
        pairs = zip(letters, marks, strict=True)
        return "".join(self.tile(letter, mark) for letter, mark in pairs)

    def keyboard(self, known: Mapping[str, str]) -> str:
        """Draw the language's keyboard in tiles, with each known letter in its mark's colour."""
        widest = max(map(len, self.language.keyboard))
        rows = []
        for keys in self.language.keyboard:
            indent = _HALF_A_KEY * (widest - len(keys))
            rows.append(indent + "".join(self.tile(key, known.get(key)) for key in keys))
        return "\n".join(rows)
