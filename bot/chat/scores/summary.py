"""The summary of a finished game, which players share."""

from bot.chat.drawing.reply import Reply
from bot.chat.drawing.text import lines, player_name
from bot.locales.translation import gettext
from bot.model.games import Status
from bot.services.play.boards import Board
from bot.wording.summary import summary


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
