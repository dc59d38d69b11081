"""Drawing marks and letters in a viewer's theme."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from itertools import zip_longest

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
_COLOURS: dict[str, dict[str | None, str]] = {
    Theme.STANDARD: {RIGHT: "green", ELSEWHERE: "yellow", ABSENT: "dark", None: UNTRIED},
    Theme.HIGH_CONTRAST: {RIGHT: "orange", ELSEWHERE: "blue", ABSENT: "dark", None: UNTRIED},
}

TileSet = Mapping[tuple[str, str], str]
"""One language's emoji, by colour and letter. It is either complete or empty."""


class ThemeRenderer:
    def __init__(
        self,
        theme: str = Theme.STANDARD,
        tiles: TileSet | None = None,
        language: Language = ENGLISH,
    ) -> None:
        self.name = theme
        self.language = language
        self.upper = language.upper
        self.text_only = theme == Theme.TEXT
        """Whether to use words in place of squares, for a screen reader."""
        self.has_tiles = bool(tiles) and not self.text_only
        self._tiles = tiles or {}
        self._colours = _COLOURS.get(theme, {})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ThemeRenderer) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[str, str, str | None]:
        """A set of tiles is uploaded whole, so one tile tells it from another."""
        return self.name, self.language.code, next(iter(self._tiles.values()), None)

    def colour(self, mark: str) -> str:
        return self._colours[mark]

    def squares(self, marks: str) -> str:
        return "".join([SQUARES[self._colours[kind]] for kind in marks])

    def tiles(self, letters: Iterable[str], marks: Iterable[str | None] = ()) -> str:
        """Draw each letter in the colour of its mark. A letter with no mark is drawn as untried."""
        tiles, colours = self._tiles, self._colours
        return "".join([tiles[colours[kind], each] for each, kind in zip_longest(letters, marks)])
