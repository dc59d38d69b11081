"""A game's board, as a channel sees it and as one player sees it."""

from bot.chat.accounts import zone_menu
from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.renderers.theme import Theme, ThemeRenderer, TileSet
from bot.chat.drawing.reply import (
    BLURPLE,
    GREEN,
    GREY,
    Button,
    Reply,
    panel,
    with_picture,
)
from bot.chat.drawing.text import join_with_dots, lines
from bot.chat.play import board_buttons, board_description, board_style
from bot.chat.play.board_outcome import uncounted_line
from bot.chat.play.game_names import rules_line, title
from bot.chat.scores import badges
from bot.locales.translation import gettext
from bot.model.games import Status
from bot.services.play.boards import Board


def public(
    board: Board, tiles: TileSet, note: str | None = None, *, as_picture: bool = False
) -> Reply:
    """A shared game's board as the whole channel sees it."""
    theme = ThemeRenderer(Theme.STANDARD, tiles, board.rules.language)
    buttons = board_buttons.on_public_board(board, theme)
    return _draw(board, theme, note, buttons, as_picture=as_picture)


def private(
    board: Board,
    tiles: TileSet,
    note: str | None = None,
    draft: str = "",
    *,
    as_picture: bool = False,
) -> Reply:
    """A board in its viewer's own theme."""
    theme = ThemeRenderer(board.theme, tiles, board.rules.language)
    buttons = board_buttons.on_private_board(board, theme, draft)
    as_picture = as_picture and not theme.text_only
    reply = _draw(board, theme, note, buttons, as_picture=as_picture, draft=draft)
    return zone_menu.under_daily(reply, board.asks_zone_at) if board.asks_zone_at else reply


def _draw(
    board: Board,
    theme: ThemeRenderer,
    note: str | None,
    buttons: list[Button],
    *,
    as_picture: bool,
    draft: str = "",
) -> Reply:
    picture = None
    if as_picture:
        renderer = RENDERERS[board.rules.name]
        picture = renderer.picture(board.rules, board.rows, theme, is_open=board.open)
        description = board_description.beside_picture(board, theme)
    else:
        description = board_description.in_text(board, board_style.choose(board, theme), draft)
    colour = BLURPLE if board.open else GREEN if board.status is Status.WON else GREY
    note = (
        lines(note, uncounted_line(board), *_badge_lines(board, theme), _grid_notice(board)) or None
    )
    embed = panel(title(board), description, _footer(board), colour)
    return with_picture(Reply(note, embed, buttons), picture)


def _footer(board: Board) -> str:
    """The title has named the language already."""
    return join_with_dots(
        rules_line(board.rules, with_language=False),
        gettext("assisted") if board.assisted else None,
    )


def _badge_lines(board: Board, theme: ThemeRenderer) -> list[str]:
    return [
        badges.announcement(badge, names if board.shared else None, text_only=theme.text_only)
        for badge, names in board.badges
    ]


def _grid_notice(board: Board) -> str | None:
    """What a player should know before a daily is said once, on its empty board."""
    is_new = board.open and not board.rows
    if (counted := board.counted_language) and not board.grid_is_shown:
        if board.open and not is_new:
            return None
        return "-# " + gettext(
            "This server counts only the daily in {language}. "
            "`/daily language:{code}` opens that one.",
            language=counted,
            code=counted.code,
        )
    if board.in_no_server:
        return "-# " + gettext(
            "To put this result on a server's leaderboard and card, use `/share` there."
        )
    if not (is_new and board.grid_is_shown):
        return None
    return "-# " + gettext(
        "Your finished grid shows on the server's card, without its letters. "
        "`/settings grid:False` hides it."
    )
