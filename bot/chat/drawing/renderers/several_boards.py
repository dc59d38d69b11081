"""Drawing Double and Quad as text. `pictures/several_boards.py` draws them as a picture."""

from collections.abc import Sequence

from bot.chat.drawing.pictures.several_boards import draw_boards
from bot.chat.drawing.renderers.letters import GameRenderer, loose_letters, placed_letters
from bot.chat.drawing.renderers.theme import Theme, ThemeRenderer
from bot.chat.drawing.reply import File
from bot.chat.drawing.text import join_with_dots, lines
from bot.game.hard import Demands
from bot.game.marks import BETWEEN_BOARDS, ELSEWHERE, RIGHT, SOLVED, Row
from bot.game.rules import Rules
from bot.locales.translation import gettext, ngettext

BOARDS_A_LINE = 2
_SOLVED_ROW = "➖" * 5


class SeveralBoardsRenderer(GameRenderer):
    draws_picture = True

    def row(self, row: Row, theme: ThemeRenderer) -> str:
        boards = row.marks.split(BETWEEN_BOARDS)
        if theme.text_only:
            said = (
                _in_words(number, Row(row.guess, marks), theme)
                for number, marks in enumerate(boards, 1)
                if marks != SOLVED
            )
            return f"{theme.upper(row.guess)}. {' '.join(said)}"
        # Discord would cut a message with this many emoji, but in a code span they are characters.
        return lines(
            *(f"`{line}`" for line in _squares(boards, theme)), self.code(row.guess, theme)
        )

    def picture(
        self, rules: Rules, rows: Sequence[Row], theme: ThemeRenderer, *, is_open: bool
    ) -> File:
        in_words = ThemeRenderer(Theme.TEXT, {}, rules.language)
        guessed = theme.upper(", ".join(row.guess for row in rows))
        alt = lines(
            gettext("Guesses: {words}", words=guessed) if rows else gettext("The boards are empty"),
            self.caption(rules, rows, in_words),
        )
        drawn = draw_boards(rules, rows, theme, keyboard=is_open)
        return File("boards.png", drawn, alt.replace("\n", ". "))

    def next_row(self, rules: Rules, draft: str, theme: ThemeRenderer) -> str | None:
        return None

    def known_letters(self, rules: Rules, rows: Sequence[Row], theme: ThemeRenderer) -> str:
        tried = {letter for row in rows for letter in row.guess}
        untried = theme.upper(" ".join(each for each in rules.alphabet if each not in tried))
        return lines(
            self.caption(rules, rows, theme),
            gettext("Untried:") + " " + untried if untried else None,
        )

    def caption(self, rules: Rules, rows: Sequence[Row], theme: ThemeRenderer) -> str:
        boards = enumerate(rules.rows_by_board(rows), 1) if rows else ()
        return lines(*(_known(number, each, rules, theme) for number, each in boards))


def is_solved(rows: Sequence[Row]) -> bool:
    return bool(rows) and rows[-1].wins


def _known(number: int, rows: Sequence[Row], rules: Rules, theme: ThemeRenderer) -> str:
    if is_solved(rows):
        # Translators: The count is of guesses.
        return ngettext(
            "Board {number}: {word}, found in {count}",
            "Board {number}: {word}, found in {count}",
            len(rows),
            number=number,
            word=theme.upper(rows[-1].guess),
        )
    demands = Demands.of(rows)
    loose = " ".join(loose_letters(demands))
    return join_with_dots(
        _about_board(number, placed_letters(demands, rules, theme)),
        gettext("elsewhere: {letters}", letters=theme.upper(loose)) if loose else None,
    )


def _in_words(number: int, row: Row, theme: ThemeRenderer) -> str:
    """Letters with the same mark share a label, or nine rows of four boards would not fit."""
    right, elsewhere = (
        theme.upper(" ".join(letter for letter, mark in zip(*row, strict=True) if mark == wanted))
        for wanted in (RIGHT, ELSEWHERE)
    )
    found = join_with_dots(
        gettext("right: {letters}", letters=right) if right else None,
        gettext("elsewhere: {letters}", letters=elsewhere) if elsewhere else None,
    )
    return _about_board(number, found or gettext("all absent")) + "."


def _about_board(number: int, detail: str) -> str:
    return gettext("Board {number}: {detail}", number=number, detail=detail)


def _squares(boards: Sequence[str], theme: ThemeRenderer) -> list[str]:
    drawn = [_SOLVED_ROW if marks == SOLVED else theme.squares(marks) for marks in boards]
    return [" ".join(line) for line in _in_lines(drawn)]


def _in_lines(parts: Sequence[str]) -> list[Sequence[str]]:
    return [parts[start : start + BOARDS_A_LINE] for start in range(0, len(parts), BOARDS_A_LINE)]
