"""How marks and letters are written for one viewer."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from itertools import zip_longest

from bot.game.marks import ABSENT, ELSEWHERE, RIGHT


class Theme(StrEnum):
    STANDARD = "standard"
    HIGH_CONTRAST = "high-contrast"
    TEXT = "text"


MARK_NAMES = {RIGHT: "right", ELSEWHERE: "elsewhere", ABSENT: "absent"}
SQUARES = {"green": "🟩", "yellow": "🟨", "orange": "🟧", "blue": "🟦", "dark": "⬛"}
UNTRIED = "light"
BLANK = "blank"
"""Stands for the letter of an empty tile."""
_COLOURS: dict[str, dict[str | None, str]] = {
    Theme.STANDARD: {RIGHT: "green", ELSEWHERE: "yellow", ABSENT: "dark", None: UNTRIED},
    Theme.HIGH_CONTRAST: {RIGHT: "orange", ELSEWHERE: "blue", ABSENT: "dark", None: UNTRIED},
}

TileSet = Mapping[tuple[str, str], str]
"""The application's emoji, by colour and letter: all of them, or none."""


class ThemeRenderer:
    def __init__(self, theme: str = Theme.STANDARD, tiles: TileSet | None = None) -> None:
        self.name = theme
        self.text_only = theme == Theme.TEXT
        """Whether everything is to be said in words, for a screen reader."""
        self.has_tiles = bool(tiles) and not self.text_only
        self._tiles = tiles or {}
        self._colours = _COLOURS.get(theme, {})

    def squares(self, marks: str) -> str:
        return "".join([SQUARES[self._colours[kind]] for kind in marks])

    def tiles(self, letters: Iterable[str], marks: Iterable[str | None] = ()) -> str:
        """Each letter on the colour of its mark. One with no mark looks untried."""
        tiles, colours = self._tiles, self._colours
        return "".join([tiles[colours[kind], each] for each, kind in zip_longest(letters, marks)])
