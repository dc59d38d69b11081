"""The players of a match: who has joined, how far each has come, and who has won."""

from collections.abc import Iterable, Sequence

from bot.chat.challenges.standings import LONGEST_NAME, MAX_LISTED, rank_label
from bot.chat.drawing.progress import progress
from bot.chat.drawing.text import duration, join_with_dots, lines
from bot.chat.play.board_style import short_name
from bot.game.marks import distance
from bot.locales.translation import gettext, ngettext
from bot.model.games import Status
from bot.model.matches import Phase
from bot.services.matches.views import MatchState, Standing


def roll_call(state: MatchState) -> str:
    """Name every player. The names have no markdown, so that a full lobby fits."""
    count = len(state.standings)
    heading = ngettext("**{count} player**", "**{count} players**", count)
    return lines(heading, _names(state.standings))


def table(state: MatchState, most: int = MAX_LISTED) -> str:
    """Give a line to each of the leaders."""
    is_live = state.match.phase is Phase.ROUND
    line = _in_round if is_live else _after_round
    leaders = _nearest_first(state) if is_live else state.standings
    rows = [
        f"{rank_label(each.rank if each.points else None)} {line(state, each)}"
        for each in leaders[:most]
    ]
    more = len(state.standings) - len(rows)
    rest = ngettext("and {count} more player", "and {count} more players", more) if more else None
    return lines(*rows, rest)


def own_place(state: MatchState, player_id: int) -> str | None:
    """A player who is not among the leaders has no line in the table."""
    own = state.standing_of(player_id)
    if own is None or not own.points:
        return None
    return ngettext(
        "You are in place **{rank}** of {players}, with {count} point.",
        "You are in place **{rank}** of {players}, with {count} points.",
        own.points,
        rank=own.rank,
        players=len(state.standings),
    )


def winners(state: MatchState) -> str:
    won = [each for each in state.standings if each.won]
    if not won:
        return gettext("Nobody won.")
    if len(won) == 1:
        return "🏆 " + ngettext(
            "**{name}** won with {count} point!",
            "**{name}** won with {count} points!",
            won[0].points,
            name=_names(won),
        )
    shared = ngettext("{count} player has the win!", "{count} players share the win!", len(won))
    each = ngettext("Each has {count} point.", "Each has {count} points.", won[0].points)
    return f"🏆 {shared} {each}"


def _nearest_first(state: MatchState) -> Sequence[Standing]:
    """Until someone scores, everyone shares a rank, so the lines go to those who are nearest."""
    assert state.round is not None
    length = state.round.rules.length
    return sorted(
        state.standings,
        key=lambda each: (each.rank, distance(each.grid.marks if each.grid else (), length)),
    )


def _names(players: Iterable[Standing]) -> str:
    return ", ".join(short_name(each.name) for each in players)


def _in_round(state: MatchState, player: Standing) -> str:
    assert state.round is not None
    name, grid = _bold_name(player), player.grid
    # Translators: These are a player's points, at the end of a full line. Keep it short.
    points = ngettext("{count} pt", "{count} pts", player.points) if player.points else None
    if player.has_left:
        return join_with_dots(name, points, _has_left())
    if grid is None:
        # Translators: This stands beside the name of a player who joined during a round.
        return join_with_dots(name, points, gettext("plays next round"))
    has_failed = grid.status not in (Status.OPEN, Status.WON)
    marks = progress(state.round.rules, grid.marks, has_failed=has_failed)
    return join_with_dots(f"{marks} {name}", points)


def _after_round(state: MatchState, player: Standing) -> str:
    points = ngettext("{count} point", "{count} points", player.points)
    if state.match.phase is Phase.BREAK and player.grid and player.grid.points:
        points += f" (+{player.grid.points})"
    is_tied = sum(each.points == player.points for each in state.standings) > 1
    return join_with_dots(
        _bold_name(player),
        points,
        duration(player.seconds) if is_tied and player.points else None,
        _has_left() if player.has_left else None,
    )


def _bold_name(player: Standing) -> str:
    return f"**{short_name(player.name, LONGEST_NAME)}**"


def _has_left() -> str:
    # Translators: This stands beside the name of a player who has left a match.
    return gettext("has left")
