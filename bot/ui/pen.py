"""How marks and letters are written for one viewer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from bot.game.marks import ABSENT, ELSEWHERE, RIGHT


class Theme(StrEnum):
    STANDARD = "standard"
    HIGH_CONTRAST = "high-contrast"
    TEXT = "text"


SPOKEN = {RIGHT: "right", ELSEWHERE: "elsewhere", ABSENT: "absent"}
SQUARES = {"green": "🟩", "yellow": "🟨", "orange": "🟧", "blue": "🟦", "dark": "⬛"}
UNTRIED = "light"
_COLOURS = {
    Theme.STANDARD: {RIGHT: "green", ELSEWHERE: "yellow", ABSENT: "dark"},
    Theme.HIGH_CONTRAST: {RIGHT: "orange", ELSEWHERE: "blue", ABSENT: "dark"},
}


@dataclass(frozen=True)
class Pen:
    theme: str = Theme.STANDARD
    tiles: Mapping[str, str] = field(default_factory=dict)
    """The application's emoji by name: all of them, or none."""

    @property
    def spoken(self) -> bool:
        """Whether everything is to be said in words, for a screen reader."""
        return self.theme == Theme.TEXT

    @property
    def tiled(self) -> bool:
        return bool(self.tiles) and not self.spoken

    def squares(self, marks: str) -> str:
        return "".join([SQUARES[self._colour(kind)] for kind in marks])

    def tile(self, letter: str, kind: str | None) -> str:
        """A letter on the colour of its mark, or on the colour of an untried one."""
        return self.tiles[tile_name(self._colour(kind) if kind else UNTRIED, letter)]

    def _colour(self, kind: str) -> str:
        return _COLOURS[Theme(self.theme)][kind]


def tile_name(colour: str, letter: str) -> str:
    return f"{colour}_{letter}"
