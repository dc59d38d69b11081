"""Drawing a list's phrases and longest words, whose rows need several lines of a phone."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from bot.chat.drawing.renderers.letters import (
    LONGEST_BESIDE_SQUARES,
    MARK_LABELS,
    NEXT_LINE,
    PAIRS_A_LINE,
    UNKNOWN_LETTER,
    GameRenderer,
)
from bot.chat.drawing.renderers.theme import BLANK, ThemeRenderer
from bot.chat.drawing.text import labelled
from bot.game import phrases
from bot.game.marks import ABSENT, Row
from bot.game.phrases import LETTER
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, pgettext

_TILES_A_LINE = 11


@dataclass(frozen=True)
class PhraseRenderer(GameRenderer):
    shape: str = ""

    def row(self, row: Row, theme: ThemeRenderer) -> str:
        written = theme.upper(phrases.fill(self.shape, row.guess))
        if theme.text_only:
            return labelled(written, _letters_by_mark(row, theme))
        if theme.has_tiles:
            return self._in_tiles(map(theme.tile, row.guess, row.marks))
        if len(self.shape) <= LONGEST_BESIDE_SQUARES:
            return f"{self._in_tiles(map(theme.squares, row.marks))} `{written}`"
        pairs = (
            theme.squares(mark) + theme.upper(letter) for letter, mark in zip(*row, strict=True)
        )
        drawn = (phrases.fill(" ".join(line), pairs) for line in _wrap(self.shape, PAIRS_A_LINE))
        return NEXT_LINE.join(f"`{line}`" for line in drawn)

    def next_row(self, rules: Rules, draft: str, theme: ThemeRenderer) -> str | None:
        if theme.text_only:
            return None
        return self._in_tiles([theme.tile(BLANK) if theme.has_tiles else "🔳"] * rules.length)

    def _in_tiles(self, tiles: Iterable[str]) -> str:
        remaining = iter(tiles)
        wide_spaces = (
            line.replace(" ", "\N{EM SPACE}") for line in _wrap(self.shape, _TILES_A_LINE)
        )
        return NEXT_LINE.join(phrases.fill(line, remaining) for line in wide_spaces)


def shape_line(rules: Rules, theme: ThemeRenderer) -> str | None:
    """Show a phrase's spaces, hyphens and apostrophes, and the lengths of its words."""
    if not rules.shape:
        return None
    if theme.text_only:
        shape = ", ".join(map(_said, re.findall(f"{LETTER}+|.", rules.shape)))
    else:
        lengths = ", ".join(map(str, phrases.word_lengths(rules.shape)))
        shape = f"`{rules.shape.replace(LETTER, UNKNOWN_LETTER)}` ({lengths})"
    # Translators: This shows where a phrase has its spaces, hyphens and apostrophes.
    return gettext("Shape: {shape}", shape=shape)


def _said(part: str) -> str:
    match part:
        case " ":
            return pgettext("in a phrase", "space")
        case "-":
            return pgettext("in a phrase", "hyphen")
        case "'":
            return pgettext("in a phrase", "apostrophe")
    return ngettext("{count} letter", "{count} letters", len(part))


def _letters_by_mark(row: Row, theme: ThemeRenderer) -> str:
    """Each mark is named once, as twelve rows that named it at every letter would not fit."""
    groups = []
    for kind, label in MARK_LABELS.items():
        letters = [
            theme.upper(letter) if kind == ABSENT else f"{theme.upper(letter)} {place}"
            for place, (letter, mark) in enumerate(zip(*row, strict=True), 1)
            if mark == kind
        ]
        if letters:
            groups.append(f"{gettext(label)} {', '.join(letters)}.")
    return " ".join(groups)


def _wrap(shape: str, room: int) -> list[str]:
    """Break a shape between its words. A word that is longer than a line is broken evenly."""
    wrapped = [""]
    for word in re.findall(f"[^{LETTER}]?{LETTER}+[^{LETTER}]?", shape):
        parts = ceil(word.count(LETTER) / room)
        step = ceil(len(word) / parts)
        for start in range(0, len(word), step):
            part = word[start : start + step]
            if wrapped[-1] and len((wrapped[-1] + part).rstrip()) > room:
                wrapped.append("")
            wrapped[-1] += part
    return [line.rstrip() for line in wrapped]
