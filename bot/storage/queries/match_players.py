"""The players of a match, their totals, and their games in one round."""

from collections import defaultdict

from bot.game.marks import Row
from bot.model.games import Status
from bot.model.matches import Match, MatchPlayer, Presence, RoundGame
from bot.storage.database import Connection, named_rows
from bot.storage.queries.players import display_name_sql

_SELECT = f"""
    SELECT p.*, {display_name_sql("p.player_id", ":server")} AS name
    FROM match_players p WHERE match_id = :match"""


def _all(db: Connection, match: Match, rest: str, **values: object) -> list[MatchPlayer]:
    rows = db.execute(f"{_SELECT} {rest}", {"match": match.id, "server": match.server_id, **values})
    return [
        MatchPlayer(
            id=row["player_id"],
            name=row["name"],
            presence=Presence(row["presence"]),
            played=row["played"],
            found=row["found"],
            points=row["points"],
            seconds=row["seconds"],
            won=bool(row["won"]),
        )
        for row in named_rows(rows)
    ]


def of_match(db: Connection, match: Match) -> list[MatchPlayer]:
    """Return all but those who were removed, in the order in which they joined."""
    return _all(db, match, "AND presence != 'removed' ORDER BY serial")


def load(db: Connection, match: Match, player_id: int) -> MatchPlayer | None:
    return next(iter(_all(db, match, "AND p.player_id = :player", player=player_id)), None)


def add(db: Connection, match_id: int, player_id: int) -> None:
    """A player who comes back keeps their totals."""
    db.execute(
        """INSERT INTO match_players (match_id, player_id, serial) VALUES (:match, :player,
               (SELECT coalesce(max(serial), 0) + 1 FROM match_players WHERE match_id = :match))
           ON CONFLICT (match_id, player_id) DO UPDATE SET presence = 'playing'""",
        {"match": match_id, "player": player_id},
    )


def set_presence(db: Connection, match_id: int, player_id: int, presence: Presence) -> None:
    sql = "UPDATE match_players SET presence = ? WHERE match_id = ? AND player_id = ?"
    db.execute(sql, (presence, match_id, player_id))


def delete(db: Connection, match_id: int, player_id: int) -> None:
    sql = "DELETE FROM match_players WHERE match_id = ? AND player_id = ?"
    db.execute(sql, (match_id, player_id))


def copy_removals(db: Connection, from_id: int, to_id: int) -> None:
    db.execute(
        """INSERT INTO match_players (match_id, player_id, serial, presence)
           SELECT ?, player_id, 0, presence FROM match_players
           WHERE match_id = ? AND presence = 'removed'""",
        (to_id, from_id),
    )


def save_totals(db: Connection, match_id: int, player: MatchPlayer) -> None:
    db.execute(
        """UPDATE match_players SET played = ?, found = ?, points = ?, seconds = ?, won = ?
           WHERE match_id = ? AND player_id = ?""",
        (
            *(player.played, player.found, player.points, player.seconds, player.won),
            *(match_id, player.id),
        ),
    )


def count_wins(db: Connection, player_id: int) -> int:
    sql = "SELECT count(*) FROM match_players WHERE player_id = ? AND won"
    return int(db.execute(sql, (player_id,)).fetchone()[0])


def games_on(db: Connection, puzzle_id: int) -> dict[int, RoundGame]:
    """Return each player's game in a round. It takes two queries, however many are playing."""
    rows: dict[int, list[Row]] = defaultdict(list)
    for game_id, code, marks in db.execute(
        """SELECT g.id, code, marks FROM games g CROSS JOIN guesses u ON u.game_id = g.id
           WHERE g.puzzle_id = ? ORDER BY turn""",
        (puzzle_id,),
    ):
        rows[game_id].append(Row(code, marks))
    found = db.execute(
        """SELECT id, player_id, status, coalesce(ended_at - started_at, 0) FROM games
           WHERE puzzle_id = ?""",
        (puzzle_id,),
    )
    return {
        player_id: RoundGame(game_id, player_id, Status(status), seconds, tuple(rows[game_id]))
        for game_id, player_id, status, seconds in found
    }


def postpone_open_games(db: Connection, puzzle_id: int, seconds: float) -> None:
    """Move their starts, so that these seconds do not count as time taken."""
    sql = "UPDATE games SET started_at = started_at + ? WHERE puzzle_id = ? AND status = 'open'"
    db.execute(sql, (seconds, puzzle_id))
