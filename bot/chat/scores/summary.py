"""The summary of a finished game, which players share."""

from bot.chat.drawing.renderers import RENDERERS
from bot.chat.drawing.reply import Reply
from bot.chat.drawing.text import lines, player_name
from bot.game.rules import ALL_LENGTHS, Rules
from bot.locales.translation import gettext
from bot.model.games import Mode, Status
from bot.services.play.boards import Board


def summary(board: Board) -> str:
    """Write the emoji summary, as plain text that can be copied anywhere. It shows no word."""
    rules = board.rules
    heading = [
        Rules.title if rules.title == Rules.title else f"{Rules.title}: {rules.title}",
        str(board.daily or ""),
        score(board),
        None if rules.language.is_english else f"({rules.language.own_name})",
        "(archive)" if board.mode is Mode.ARCHIVE else None,
        "(assisted)" if board.assisted else None,
    ]
    grid = RENDERERS[rules.name].summary_grid(rules, board.rows)
    if rules.length > max(ALL_LENGTHS):
        # Squares are smaller in a code span, where they fit a phone and count as no emoji.
        grid = lines(*(f"`{row}`" for row in grid.splitlines()))
    return f"{' '.join(filter(None, heading))}\n\n{grid}".rstrip()


def shared_summary(board: Board, sharer: str | None) -> Reply:
    """Give `sharer` after a button press, because Discord then does not show who shared it."""
    found_together = board.shared and board.status is Status.WON
    return Reply(
        lines(
            summary(board),
            gettext("Found by {player} in a shared game.", player=player_name(board.authors[-1]))
            if found_together
            else None,
            sharer and "-# " + gettext("Shared by {player}", player=player_name(sharer)),
        )
    )


def score(board: Board) -> str:
    used = len(board.rows) if board.status is Status.WON else "X"
    return f"{used}/{board.rules.limit}{'*' * board.rules.hard}"
