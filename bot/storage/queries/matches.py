"""Matches, with their phases and deadlines."""

from bot.game.rules import Rules
from bot.model.matches import Ending, Match, Phase
from bot.storage.database import Connection, NamedRow, named_rows
from bot.storage.queries.players import display_name_sql
from bot.storage.queries.puzzles import decode, encode

_SELECT = f"""
    SELECT m.*, c.server_id, {display_name_sql("starter_id", "c.server_id")} AS starter
    FROM matches m LEFT JOIN channels c ON c.id = m.channel_id
    WHERE """
_OF_PLAYER = """SELECT id FROM matches WHERE starter_id = ?
    UNION SELECT match_id FROM match_players WHERE player_id = ?"""


def _match(row: NamedRow) -> Match:
    return Match(
        id=row["id"],
        rules=decode(row["rules"]),
        rounds=row["rounds"],
        round_seconds=row["round_seconds"],
        starter_id=row["starter_id"],
        starter=row["starter"],
        channel_id=row["channel_id"],
        server_id=row["server_id"],
        invitation=row["invitation"],
        created_at=row["created_at"],
        phase=Phase(row["phase"]),
        round=row["round"],
        deadline=row["deadline"],
        deadline_set_at=row["deadline_set_at"],
        ending=Ending(row["ending"]) if row["ending"] else None,
        reachable=bool(row["reachable"]),
        card_id=row["card_id"],
        revision=row["revision"],
        shown=row["shown"],
        shown_guesses=row["shown_guesses"],
        announcement_due=bool(row["announcement_due"]),
    )


def _all(db: Connection, where: str, *values: object) -> list[Match]:
    return [_match(row) for row in named_rows(db.execute(_SELECT + where, values))]


def _first(db: Connection, where: str, *values: object) -> Match | None:
    return next(iter(_all(db, f"{where} LIMIT 1", *values)), None)


def load(db: Connection, match_id: int) -> Match | None:
    return _first(db, "m.id = ?", match_id)


def by_invitation(db: Connection, invitation: str) -> Match | None:
    return _first(db, "invitation = ?", invitation)


def rematch_of(db: Connection, match_id: int) -> Match | None:
    return _first(db, "rematch_of = ? AND phase != 'closed' ORDER BY m.id DESC", match_id)


def unfinished(db: Connection) -> list[Match]:
    return _all(db, "deadline IS NOT NULL ORDER BY deadline")


def unfinished_in_server(db: Connection, server_id: int) -> list[Match]:
    return _all(db, "deadline IS NOT NULL AND c.server_id = ? ORDER BY deadline", server_id)


def unfinished_in_channel(db: Connection, channel_id: int) -> list[Match]:
    return _all(db, "deadline IS NOT NULL AND m.channel_id = ? ORDER BY m.id DESC", channel_id)


def count_unfinished_in_no_server(db: Connection) -> int:
    sql = """SELECT count(*) FROM matches m LEFT JOIN channels c ON c.id = m.channel_id
        WHERE deadline IS NOT NULL AND c.server_id IS NULL"""
    return int(db.execute(sql).fetchone()[0])


def started_by(db: Connection, player_id: int, since: float) -> list[Match]:
    """Return those that are unfinished, and those created since this moment."""
    where = "starter_id = ? AND (deadline IS NOT NULL OR created_at > ?)"
    return _all(db, where, player_id, since)


def of_player(db: Connection, player_id: int) -> list[Match]:
    """Return those that this player started or joined, newest first."""
    return _all(db, f"m.id IN ({_OF_PLAYER}) ORDER BY m.id DESC", player_id, player_id)


def some_of_player(db: Connection, player_id: int, most: int) -> list[Match]:
    return _all(db, f"m.id IN ({_OF_PLAYER} LIMIT ?)", player_id, player_id, most)


def unfinished_of(db: Connection, player_id: int) -> list[Match]:
    """Return those that this player started or is playing in, newest first."""
    where = """deadline IS NOT NULL AND (starter_id = ? OR EXISTS (
        SELECT 1 FROM match_players
        WHERE match_id = m.id AND player_id = ? AND presence = 'playing')) ORDER BY deadline"""
    return sorted(_all(db, where, player_id, player_id), key=lambda each: -each.id)


def open_rounds_of(db: Connection, player_id: int) -> dict[int, int]:
    """Return the id of this player's unfinished game in each match, by the match's id."""
    sql = """SELECT c.match_id, g.id FROM games g JOIN challenges c ON c.puzzle_id = g.puzzle_id
        WHERE g.player_id = ? AND g.status = 'open' AND c.match_id IS NOT NULL ORDER BY g.id"""
    return dict(db.execute(sql, (player_id,)).fetchall())


def deadlines(db: Connection) -> dict[int, float]:
    sql = "SELECT id, deadline FROM matches WHERE deadline IS NOT NULL ORDER BY deadline"
    return dict(db.execute(sql).fetchall())


def stale(db: Connection) -> dict[int, int | None]:
    """Return the server of each reachable match whose card or announcement may be behind."""
    rows = db.execute(
        """SELECT m.id, server_id FROM matches m JOIN channels c ON c.id = channel_id
           WHERE reachable AND (shown < revision OR announcement_due OR phase = 'round')"""
    )
    return dict(rows.fetchall())


def create(
    db: Connection,
    *,
    rules: Rules,
    rounds: int,
    round_seconds: int,
    starter_id: int,
    channel_id: int | None,
    reachable: bool,
    invitation: str | None,
    rematch_of: int | None,
    now: float,
    deadline: float,
) -> Match:
    (match_id,) = db.execute(
        """INSERT INTO matches (rules, rounds, round_seconds, starter_id, channel_id, reachable,
               invitation, rematch_of, created_at, deadline_set_at, deadline)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        (
            *(encode(rules), rounds, round_seconds, starter_id, channel_id, reachable),
            *(invitation, rematch_of, now, now, deadline),
        ),
    ).fetchone()
    return _all(db, "m.id = ?", match_id)[0]


def revise(db: Connection, match_id: int) -> None:
    db.execute("UPDATE matches SET revision = revision + 1 WHERE id = ?", (match_id,))


def save_phase(db: Connection, match: Match) -> None:
    db.execute(
        """UPDATE matches SET phase = ?, round = ?, deadline = ?, deadline_set_at = ?, ending = ?
           WHERE id = ?""",
        (match.phase, match.round, match.deadline, match.deadline_set_at, match.ending, match.id),
    )


def forget_starter(db: Connection, match_id: int, player_id: int) -> None:
    sql = "UPDATE matches SET starter_id = NULL WHERE id = ? AND starter_id = ?"
    db.execute(sql, (match_id, player_id))


def mark_shown(
    db: Connection, match_id: int, *, revision: int, guesses: int, card_id: int | None
) -> None:
    db.execute(
        """UPDATE matches SET shown = ?, shown_guesses = ?, card_id = coalesce(?, card_id)
           WHERE id = ?""",
        (revision, guesses, card_id, match_id),
    )


def set_reachable(db: Connection, match_id: int, *, reachable: bool) -> None:
    db.execute("UPDATE matches SET reachable = ? WHERE id = ?", (reachable, match_id))


def set_announcement_due(db: Connection, match_id: int, *, due: bool) -> None:
    db.execute("UPDATE matches SET announcement_due = ? WHERE id = ?", (due, match_id))


def delete_closed_before(db: Connection, moment: float) -> None:
    """Delete some of the matches that never had a round."""
    db.execute(
        """DELETE FROM matches WHERE id IN (
           SELECT id FROM matches WHERE phase = 'closed' AND created_at < ? LIMIT 100)""",
        (moment,),
    )


def last_heartbeat(db: Connection) -> float:
    row = db.execute("SELECT at FROM match_heartbeat").fetchone()
    return float(row[0]) if row else 0.0


def write_heartbeat(db: Connection, now: float) -> None:
    db.execute(
        """INSERT INTO match_heartbeat (id, at) VALUES (1, ?)
           ON CONFLICT (id) DO UPDATE SET at = excluded.at""",
        (now,),
    )
