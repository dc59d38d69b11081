"""A credit is one result that counts on one of a server's leaderboards."""

from collections.abc import Sequence

from bot.model.scores import Finisher, LeaderboardKind, Score, Total
from bot.storage.database import Connection, Rows
from bot.storage.queries import bans, batches, winning_days
from bot.storage.queries.players import display_name_sql


def add(
    db: Connection,
    server_id: int,
    kind: LeaderboardKind,
    player_id: int,
    at: float,
    game_id: int,
    score: Score,
) -> None:
    db.execute(
        "INSERT INTO credits VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        (server_id, kind, player_id, at, game_id, *score),
    )


def has_daily(db: Connection, server_id: int, player_id: int, day_at: float) -> bool:
    found = db.execute(
        """SELECT 1 FROM credits
           WHERE server_id = ? AND board = 'daily' AND player_id = ? AND at = ?""",
        (server_id, player_id, day_at),
    )
    return found.fetchone() is not None


def setters_since(
    db: Connection, server_id: int, kind: LeaderboardKind, player_id: int, since: float
) -> list[int | None]:
    """Return who set the word for each of a player's credits, or None where the bot chose it."""
    rows = db.execute(
        """SELECT (SELECT setter_id FROM games JOIN challenges USING (puzzle_id)
                   WHERE games.id = game_id AND NOT race)
           FROM credits WHERE server_id = ? AND board = ? AND player_id = ?
               AND at >= ?""",
        (server_id, kind, player_id, since),
    )
    return [setter_id for (setter_id,) in rows]


def totals(db: Connection, server_id: int, kind: LeaderboardKind, since: float) -> list[Total]:
    """Return each player's total since a moment, with the best first.

    A player with no earlier credits has the answer in their stored running total. Credits are added
    up one by one only for the other players.
    """
    rows = db.execute(
        """SELECT player_id, points, won, played FROM totals
           WHERE server_id = :server AND board = :kind AND first_at >= :since
           UNION ALL
           SELECT t.player_id, sum(c.points), count(nullif(won_in, 0)), count(*)
           FROM totals t CROSS JOIN credits c USING (server_id, board, player_id)
           WHERE t.server_id = :server AND t.board = :kind AND first_at < :since AND at >= :since
           GROUP BY t.player_id""",
        {"server": server_id, "kind": kind, "since": since},
    )
    return _best_first(rows)


def totals_between(
    db: Connection, server_id: int, kind: LeaderboardKind, start: float, end: float
) -> list[Total]:
    """Return each player's total between two moments, with the best first."""
    rows = db.execute(
        """SELECT t.player_id, sum(c.points), count(nullif(won_in, 0)), count(*)
           FROM totals t CROSS JOIN credits c USING (server_id, board, player_id)
           WHERE t.server_id = ? AND t.board = ? AND at >= ? AND at < ?
           GROUP BY t.player_id""",
        (server_id, kind, start, end),
    )
    return _best_first(rows)


def _best_first(rows: Rows) -> list[Total]:
    found = [Total(*row) for row in rows]
    return sorted(found, key=lambda each: (-each.points, each.played, each.player_id))


def names(db: Connection, server_id: int, player_ids: Sequence[int]) -> dict[int, str]:
    sql = f"SELECT {display_name_sql(':player', ':server')}"
    return {
        each: db.execute(sql, {"player": each, "server": server_id}).fetchone()[0]
        for each in player_ids
    }


def on_day(db: Connection, server_id: int, kind: LeaderboardKind, at: float) -> list[Finisher]:
    """Return the results of one day's puzzle. Those of a daily are in the order of its games."""
    # The kind is a literal and not a parameter, so that SQLite can use the partial index.
    rows = db.execute(
        f"""SELECT player_id, {display_name_sql("c.player_id", ":server")}, game_id, show_grid,
                won_in, points
            FROM credits c JOIN players p ON p.id = player_id
            WHERE server_id = :server AND board = '{kind}' AND at = :at
            ORDER BY game_id, 2""",
        {"server": server_id, "at": at},
    ).fetchall()
    banned = bans.banned_among(db, server_id, (row[0] for row in rows))
    return [
        Finisher(name, Score(*score), game_id, bool(show_grid))
        for player_id, name, game_id, show_grid, *score in rows
        if player_id not in banned
    ]


def without_daily(db: Connection, server_id: int, day_at: float, since: float) -> list[int]:
    """Return the players who have finished a daily here since a moment, but not this day's."""
    rows = db.execute(
        """SELECT player_id FROM credits
           WHERE server_id = :server AND board = 'daily' AND at BETWEEN :since AND :day
           GROUP BY player_id HAVING max(at) < :day""",
        {"server": server_id, "day": day_at, "since": since},
    )
    return [player_id for (player_id,) in rows]


def remove_daily(db: Connection, server_id: int, player_id: int, day_at: float) -> bool:
    """Take back one day's credit. Returns False if there was none."""
    theirs = "server_id = :server AND board = 'daily' AND player_id = :player"
    values = {"server": server_id, "player": player_id, "day": day_at}
    deleted = db.execute(f"DELETE FROM credits WHERE {theirs} AND at = :day RETURNING at", values)
    if not deleted.fetchall():
        return False
    remaining = f"FROM credits WHERE {theirs}"
    db.execute(f"DELETE FROM totals WHERE {theirs} AND NOT EXISTS (SELECT 1 {remaining})", values)
    db.execute(
        f"""UPDATE totals SET (points, won, played, first_at) = (
                SELECT sum(points), count(nullif(won_in, 0)), count(*), min(at) {remaining})
            WHERE {theirs}""",
        values,
    )
    return True


def clear_batch(db: Connection, server_id: int, player_id: int | None) -> bool:
    """Delete some of the credits that `clear` would delete at once. True if more may remain."""
    where = "server_id = :server AND player_id = coalesce(:player, player_id)"
    return batches.delete_totals(db, where, server=server_id, player=player_id)


def clear(db: Connection, server_id: int, player_id: int | None, now: float) -> None:
    db.execute(
        """DELETE FROM totals
           WHERE server_id = :server AND player_id = coalesce(:player, player_id)""",
        {"server": server_id, "player": player_id},
    )
    if player_id is None:
        winning_days.clear(db, server_id)
        db.execute("UPDATE servers SET reset_at = ? WHERE id = ?", (now, server_id))
    else:
        db.execute(
            "UPDATE members SET reset_at = ? WHERE server_id = ? AND player_id = ?",
            (now, server_id, player_id),
        )


def cleared_at(db: Connection, server_id: int, player_id: int) -> float:
    """Return when a member's scores were last reset. Older results must not be credited again."""
    moments = db.execute(
        """SELECT s.reset_at, m.reset_at FROM servers s JOIN members m ON server_id = s.id
           WHERE s.id = ? AND player_id = ?""",
        (server_id, player_id),
    ).fetchone()
    return float(max(moments))
