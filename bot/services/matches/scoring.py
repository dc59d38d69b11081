"""A round scores as a win does, and total time breaks a tie."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.game.play import points
from bot.game.rules import Rules
from bot.model.games import Status
from bot.model.matches import Match, MatchPlayer, RoundGame


class Ranked(NamedTuple):
    rank: int
    """Players with the same points and time share a rank."""
    player: MatchPlayer
    seconds: float


def round_points(rules: Rules, game: RoundGame) -> int:
    """Each solved board scores, even if time runs out on the others."""
    boards = rules.rows_by_board(game.rows)
    return sum(points(len(rows)) for rows in boards if rows and rows[-1].wins)


def round_seconds(match: Match, game: RoundGame) -> float | None:
    """Return the time that the player took to find the secret, if they did."""
    if game.status is not Status.WON:
        return None
    return min(max(game.seconds, 0), match.round_seconds)


def with_round(match: Match, player: MatchPlayer, game: RoundGame | None) -> MatchPlayer:
    """Add a round to a player's totals."""
    if game is None:
        return player
    seconds = round_seconds(match, game)
    return player._replace(
        played=player.played + 1,
        found=player.found + (seconds is not None),
        points=player.points + round_points(match.rules, game),
        seconds=player.seconds + (seconds or 0),
    )


def in_rank_order(match: Match, players: Iterable[MatchPlayer]) -> list[Ranked]:
    """A round that was lost or missed counts as its whole time, so giving up fast never pays."""

    def sort_key(player: MatchPlayer) -> tuple[int, float]:
        return -player.points, player.seconds + (match.round - player.found) * match.round_seconds

    ranked: list[Ranked] = []
    for place, player in enumerate(sorted(players, key=sort_key), 1):
        is_tie = bool(ranked) and sort_key(ranked[-1].player) == sort_key(player)
        ranked.append(Ranked(ranked[-1].rank if is_tie else place, player, sort_key(player)[1]))
    return ranked
