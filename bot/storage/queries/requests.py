"""The ids of the Discord events already handled, so that a repeated event takes effect once."""

from typing import NamedTuple

from bot.model.players import Person
from bot.storage.database import Connection


class Claim(NamedTuple):
    """What must be done before an event is handled. Nearly always, that is nothing."""

    visit_is_new: bool
    """Whether the player's names, the channel, or the bot's being in the server must be stored."""
    has_overdue_games: bool


def claim(
    db: Connection,
    event_id: int,
    now: float,
    person: Person,
    channel_id: int,
    server_id: int | None,
) -> Claim | None:
    """Record an event, or return None if it was already recorded.

    Every move begins with this, so it is one statement, and one trip to the database.
    """
    # The arithmetic stops SQLite from choosing the index of everybody's overdue games.
    found = db.execute(
        """INSERT INTO events VALUES (?1, ?2) ON CONFLICT DO NOTHING RETURNING
               NOT EXISTS (SELECT 1 FROM players p WHERE p.id = ?3 AND name = ?4)
               OR (?7 != 0 AND NOT EXISTS (
                   SELECT 1 FROM members WHERE server_id = ?7 AND player_id = ?3 AND name = ?5))
               OR NOT EXISTS (
                   SELECT 1 FROM channels c WHERE c.id = ?6 AND coalesce(server_id, 0) = ?7)
               OR EXISTS (SELECT 1 FROM servers s WHERE s.id = ?7 AND left_at IS NOT NULL),
               EXISTS (SELECT 1 FROM games
                   WHERE player_id = ?3 AND status = 'open' AND expires_at + 0 <= ?2)""",
        (event_id, now, person.id, person.name, person.nickname, channel_id, server_id or 0),
    ).fetchall()
    return Claim(*map(bool, found[0])) if found else None


def prune(db: Connection, earliest: float, latest: float) -> None:
    """Delete the events that came before the first one recorded between these two times.

    An event dated after `latest` was recorded by a wrong clock, and must not keep the others.
    """
    # Discord's ids increase with time, so this reads only the rows that it deletes.
    db.execute(
        """DELETE FROM events WHERE id < coalesce(
               (SELECT id FROM events WHERE at BETWEEN ? AND ? ORDER BY id LIMIT 1),
               9223372036854775807)""",
        (earliest, latest),
    )


def write_heartbeat(db: Connection, now: float) -> None:
    """Make the smallest possible real write, using an id that no Discord event has."""
    sql = "INSERT INTO events VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET at = ?2"
    db.execute(sql, (2**63 - 2, now))
