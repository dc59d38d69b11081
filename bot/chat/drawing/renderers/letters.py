"""Drawing Word Code, where each letter has a mark. Other renderers override what differs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import ClassVar, NamedTuple

from bot.chat.drawing.renderers.theme import BLANK, ThemeRenderer
from bot.chat.drawing.reply import File
from bot.chat.drawing.text import labelled, lines
from bot.game import phrases
from bot.game.hard import Demands
from bot.game.marks import ABSENT, ELSEWHERE, RIGHT, Row
from bot.game.messages import N_
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext, pgettext
from bot.services.lists.lexicons import Answer

LONGEST_BESIDE_SQUARES = 8
"""A longer word does not fit beside its squares on one line of a phone."""
PAIRS_A_LINE = 7
"""So many letters, each beside its square, fit on one line of a phone."""
NEXT_LINE = "\n\N{EM SPACE}"
"""The indent shows that a line continues a guess."""
_LONGEST_UNSPACED = 5
UNKNOWN_LETTER = "•"
"""This stands for a letter where a line has no room for spaces between underscores."""
_MARKED_LETTERS = {
    # Translators: A screen reader says this of a letter that is in the right place.
    RIGHT: N_("{letter} right"),
    # Translators: A screen reader says this of a letter that belongs in another place.
    ELSEWHERE: N_("{letter} elsewhere"),
    # Translators: A screen reader says this of a letter that is not in the word.
    ABSENT: N_("{letter} absent"),
}
MARK_LABELS = {
    # Translators: This label stands before the letters that are in the right place.
    RIGHT: N_("Right:"),
    ELSEWHERE: N_("Elsewhere:"),
    ABSENT: N_("Absent:"),
}
_MEANINGS = {
    RIGHT: N_("in the right place"),
    ELSEWHERE: N_("elsewhere in the word"),
    ABSENT: N_("not in the word"),
}


class Key(NamedTuple):
    """A button that adds one symbol to a guess."""

    symbol: str
    label: str
    emoji: str | None


@dataclass(frozen=True)
class GameRenderer:
    draws_picture: ClassVar[bool] = False
    """Whether a board is a picture, where the bot may attach one."""

    about: str
    """The rules in a sentence or two, for /help. Pass it to `gettext`, like `task`."""
    example: tuple[str, str]
    """A secret and a guess, which `/help` shows as an example."""
    task: str | None = None
    """What a new board asks of its players, if that is not to find one secret."""

    def row(self, row: Row, theme: ThemeRenderer) -> str:
        if theme.text_only:
            pairs = zip(row.guess, row.marks, strict=True)
            said = ", ".join(marked_letter(theme.upper(letter), kind) for letter, kind in pairs)
            return labelled(theme.upper(row.guess), f"{said}.")
        if theme.has_tiles:
            return theme.tiles(row.guess, row.marks)
        if len(row.guess) > LONGEST_BESIDE_SQUARES:
            return _letters_beside_marks(row, theme)
        return f"{theme.squares(row.marks)} {self.code(row.guess, theme)}"

    def next_row(self, rules: Rules, draft: str, theme: ThemeRenderer) -> str | None:
        """Draw the empty next row. `draft` holds the keys that have been pressed so far."""
        if theme.text_only:
            return None
        return (theme.tile(BLANK) if theme.has_tiles else "🔳") * rules.length

    def code(self, code: str, theme: ThemeRenderer) -> str:
        return theme.upper(code) if theme.text_only else f"`{theme.upper(code)}`"

    def answer(self, answer: Answer, theme: ThemeRenderer) -> str:
        word, link = theme.upper(answer.spelling), theme.language.link(answer.spelling)
        return f"**[{word}]({link})**" if answer.in_dictionary else f"**{word}**"

    def picture(
        self, rules: Rules, rows: Sequence[Row], theme: ThemeRenderer, *, is_open: bool
    ) -> File:
        """Draw the board, if `draws_picture` is set. This blocks, so call it from a thread."""
        raise NotImplementedError

    def caption(self, rules: Rules, rows: Sequence[Row], theme: ThemeRenderer) -> str:
        """Write what goes with the picture, in place of the known letters."""
        raise NotImplementedError

    def legend(self, theme: ThemeRenderer) -> str:
        return lines(
            *(
                f"{gettext(MARK_LABELS[kind])} {gettext(meaning)}."
                if theme.text_only
                else f"{theme.squares(kind)} {gettext(meaning)}"
                for kind, meaning in _MEANINGS.items()
            )
        )

    def explain_marks(self, marks: str, theme: ThemeRenderer) -> str | None:
        """Say what one row's marks mean, if they are drawn in a way that needs explaining."""
        return None

    def known_letters(self, rules: Rules, rows: Sequence[Row], theme: ThemeRenderer) -> str:
        """Draw what is known about each letter, as a keyboard or as lists."""
        known = rules.known(rows)
        if theme.has_tiles:
            return theme.keyboard(known)
        labels: dict[str | None, str] = {
            kind: gettext(label) if theme.text_only else theme.squares(kind)
            for kind, label in MARK_LABELS.items()
        }
        demands = Demands.of(rows)
        loose = theme.upper(" ".join(loose_letters(demands)))
        return lines(
            f"{labels[RIGHT]} {placed_letters(demands, rules, theme)}" if demands.placed else None,
            f"{labels[ELSEWHERE]} {loose}" if loose else None,
            letters_by_label(rules, known, {ABSENT: labels[ABSENT], None: gettext("Untried:")}),
        )

    def keys(self, rules: Rules, theme: ThemeRenderer) -> Sequence[Key]:
        return ()

    def how_to_type(self, length: int, keys: str) -> str:
        """Write the placeholder of the guess form. `keys` holds the symbols on the keypad."""
        # Translators: A form's placeholder has at most 100 characters.
        return ngettext("A word of {count} letter", "A word of {count} letters", length)


def _letters_beside_marks(row: Row, theme: ThemeRenderer) -> str:
    """Break a long word into even lines, as a phone's own break would part a letter from its mark.

    In code spans the letters form columns.
    """
    pairs = [theme.squares(kind) + theme.upper(letter) for letter, kind in zip(*row, strict=True)]
    step = ceil(len(pairs) / ceil(len(pairs) / PAIRS_A_LINE))
    parts = (" ".join(pairs[start : start + step]) for start in range(0, len(pairs), step))
    return NEXT_LINE.join(f"`{part}`" for part in parts)


def marked_letter(capital: str, mark: str) -> str:
    return gettext(_MARKED_LETTERS[mark], letter=capital)


def placed_letters(demands: Demands, rules: Rules, theme: ThemeRenderer) -> str:
    """Show the letters whose places are known, with a gap for each other place, as in RAI_."""
    placed = [theme.upper(demands.placed.get(place, "")) for place in range(rules.length)]
    if theme.text_only:
        return " ".join(each or pgettext("unknown letter", "blank") for each in placed)
    if rules.is_phrase_or_long:
        shape = rules.shape or phrases.LETTER * rules.length
        return f"`{phrases.fill(shape, (each or UNKNOWN_LETTER for each in placed))}`"
    # A long run of underscores would be one line, in which nobody can count the places.
    gap = " " if rules.length > _LONGEST_UNSPACED else ""
    return f"`{gap.join(each or '_' for each in placed)}`"


def loose_letters(demands: Demands) -> list[str]:
    """List the letters that are in the word at a place that is not known yet."""
    return sorted((demands.counts - Counter(demands.placed.values())).elements())


def letters_by_label(rules: Rules, known: dict[str, str], labels: dict[str | None, str]) -> str:
    """List the letters in groups, one line for each label that has any."""
    groups = {
        label: rules.upper(" ".join(each for each in rules.alphabet if known.get(each) == kind))
        for kind, label in labels.items()
    }
    return "\n".join(f"{label} {letters}" for label, letters in groups.items() if letters)
