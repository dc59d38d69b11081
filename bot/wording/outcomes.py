"""Why a game ended without a win, and why its points are not on the leaderboard."""

from bot.game.messages import N_
from bot.locales.translation import gettext, ngettext
from bot.model.games import Status
from bot.model.scores import COUNTED_A_DAY, Uncounted
from bot.services.play.boards import Board

ENDINGS = {
    Status.LOST: N_("Out of guesses."),
    Status.GIVEN_UP: N_("Given up."),
    Status.EXPIRED: N_("Time ran out."),
    Status.VOID: N_("This game was cut short, so it is not scored."),
}


def why_uncounted(board: Board, reason: Uncounted, players: str | tuple[str, ...]) -> str:
    """`players` names those whose points they are, as the front end writes names."""
    if reason is Uncounted.RACED_ALONE:
        return gettext(
            "These points don't count on the leaderboard unless another player also solves this "
            "race or uses every guess."
        )
    if reason is Uncounted.GUESTS_ALLOWED:
        return gettext("These points don't count on the leaderboard, because guests could join.")
    if reason is Uncounted.SAME_SETTER:
        return gettext(
            "These points don't count on the leaderboard, because only one challenge a day from "
            "the same person does."
        )
    if board.shared:
        return ngettext(
            "The points of {players} don't count on the leaderboard, because only a "
            "player's first {count} game of each day does.",
            "The points of {players} don't count on the leaderboard, because only a "
            "player's first {count} games of each day do.",
            COUNTED_A_DAY,
            players=players,
        )
    return ngettext(
        "These points don't count on the leaderboard, because only your first {count} "
        "challenge or race of each day does.",
        "These points don't count on the leaderboard, because only your first {count} "
        "challenges and races of each day do.",
        COUNTED_A_DAY,
    )
