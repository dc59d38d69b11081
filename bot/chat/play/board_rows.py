"""The rows that have been played on a board, with who played them."""

from bot.chat.drawing.renderers import RENDERERS, renderer_for
from bot.chat.drawing.renderers.theme import ThemeRenderer
from bot.chat.drawing.text import width
from bot.chat.play.board_style import LONGEST_NAME, short_name
from bot.locales.translation import gettext
from bot.services.play.boards import Board

_PHONE_WIDTH = 35
"""About how many letters fit on a line of an embed, on a screen that is 375 pixels wide."""
_SHORTEST_NAME = 3


def unsigned_rows(board: Board, theme: ThemeRenderer) -> list[str]:
    renderer = renderer_for(board.rules)
    drawn = [renderer.row(row, theme) for row in board.rows]
    if theme.text_only:
        # Translators: A screen reader says this for each row of a board.
        drawn = [
            gettext("Guess {turn}, {row}", turn=turn, row=row) for turn, row in enumerate(drawn, 1)
        ]
    return drawn


def played_rows(board: Board, theme: ThemeRenderer) -> str:
    drawn = unsigned_rows(board, theme)
    if board.shared:
        if theme.text_only:
            # Translators: This follows a row of a board, and says who made the guess.
            names = {
                each: " " + gettext("By {player}", player=short_name(each))
                for each in set(board.authors)
            }
        else:
            room = _room_for_names(drawn)
            names = {each: "\N{EN SPACE}" + short_name(each, room) for each in set(board.authors)}
        drawn = [row + names[author] for row, author in zip(drawn, board.authors, strict=True)]
    return "\n".join(drawn)


def marks_line(board: Board, theme: ThemeRenderer) -> str | None:
    """Explain the marks of the latest row, in a game whose marks need it."""
    if not board.rows:
        return None
    return RENDERERS[board.rules.name].explain_marks(board.rows[-1].marks, theme)


def _room_for_names(rows: list[str]) -> int:
    """Return how wide a name can be, if its row is to stay on one line of a phone."""
    used = width(rows[0].rpartition("\n")[2]) if rows else 0
    # A row that is too wide for one line wraps anyway, and leaves room on its second.
    spare = _PHONE_WIDTH - used - 1 if used <= _PHONE_WIDTH else LONGEST_NAME
    return max(_SHORTEST_NAME, min(spare, LONGEST_NAME))
