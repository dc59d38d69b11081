"""Drawing marks and letters in a viewer's theme."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cached_property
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
_HALF_A_KEY = "\N{EN SPACE}\N{THIN SPACE}"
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
        # A set of tiles is uploaded whole, so one tile tells it from another.
        self._key = theme, language.code, next(iter(self._tiles.values()), None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ThemeRenderer) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def colour(self, mark: str) -> str:
        return self._colours[mark]

    def squares(self, marks: str) -> str:
        return "".join([SQUARES[self._colours[kind]] for kind in marks])

    def tiles(self, letters: Iterable[str], marks: Iterable[str | None] = ()) -> str:
        """Draw each letter in the colour of its mark. A letter with no mark is drawn as untried."""
        return "".join(map(self._tiles_by_mark.__getitem__, zip_longest(letters, marks)))

    def keyboard(self, known: Mapping[str, str]) -> str:
        """Draw the language's keyboard in tiles, with each known letter in its mark's colour."""
        keys = self._untried_keys.copy()
        for letter, kind in known.items():
            keys[letter] = self._tiles_by_mark[letter, kind]
        return "".join(map(keys.get, self._layout, self._layout))

    @cached_property
    def _tiles_by_mark(self) -> dict[tuple[str, str | None], str]:
        marks = {colour: kind for kind, colour in self._colours.items()}
        return {
            (letter, marks[colour]): tile
            for (colour, letter), tile in self._tiles.items()
            if colour in marks
        }

    @cached_property
    def _untried_keys(self) -> dict[str, str]:
        return {letter: self.tiles(letter) for letter in self.language.alphabet}

    @cached_property
    def _layout(self) -> str:
        """The keyboard's letters, with the indents and line ends between them."""
        rows = self.language.keyboard
        widest = max(map(len, rows))
        return "\n".join(_HALF_A_KEY * (widest - len(keys)) + keys for keys in rows)
