"""Players: their names, the places they were seen in, and their settings."""

from dataclasses import asdict

from bot.model.players import GUEST_SUFFIX, Person, Preferences
from bot.storage.database import Connection, named_rows
from bot.storage.queries import servers


def display_name_sql(player: str, server: str) -> str:
    """Return an SQL expression for a player's last known name, preferring their server nickname.

    Both arguments are SQL expressions for ids. A guest's name says that it is a guest's.
    """
    return f"""coalesce(
        (SELECT name FROM members WHERE server_id = {server} AND player_id = {player}),
        (SELECT CASE WHEN id < 0 THEN name || '{GUEST_SUFFIX}' ELSE name END
         FROM players WHERE id = {player}))"""


def record_visit(
    db: Connection, person: Person, channel_id: int | None, server_id: int | None, *, dm: bool
) -> None:
    """Store the player's names and the channel, and that the bot is still in the server.

    A request from a web page has no channel. Every request comes through here, so each step reads
    before it writes: on PostgreSQL, even an upsert that changes nothing locks its row.
    """
    save_person(db, person, server_id)
    if server_id is not None:
        servers.mark_present(db, server_id)
    if channel_id is not None:
        _save_channel(db, channel_id, server_id, person.id if dm else None)


def _save_channel(
    db: Connection, channel_id: int, server_id: int | None, dm_player_id: int | None
) -> None:
    """The Activity may store a DM's channel before anyone knows that it is one."""
    sql = "SELECT server_id, player_id FROM channels WHERE id = ?"
    stored = db.execute(sql, (channel_id,)).fetchone()
    if (
        stored is None
        or server_id not in (None, stored[0])
        or dm_player_id not in (None, stored[1])
    ):
        db.execute(
            """INSERT INTO channels (id, server_id, player_id) VALUES (?, ?, ?) ON CONFLICT (id)
               DO UPDATE SET server_id = coalesce(excluded.server_id, channels.server_id),
                   player_id = coalesce(excluded.player_id, channels.player_id)""",
            (channel_id, server_id, dm_player_id),
        )


def save_person(db: Connection, person: Person, server_id: int | None) -> None:
    """Store the player's name, and their nickname in a server, if either is new."""
    stored = db.execute("SELECT name FROM players WHERE id = ?", (person.id,)).fetchone()
    if person.is_guest and stored:
        # Only `guests.save` changes a guest's name, once it has passed the filters.
        return
    if stored != (person.name,):
        db.execute(
            """INSERT INTO players (id, name) VALUES (?, ?)
               ON CONFLICT (id) DO UPDATE SET name = excluded.name""",
            (person.id, person.name),
        )
    if server_id is not None:
        _save_member(db, person, server_id)


def _save_member(db: Connection, person: Person, server_id: int) -> None:
    stored = db.execute(
        "SELECT name FROM members WHERE server_id = ? AND player_id = ?", (server_id, person.id)
    ).fetchone()
    if stored != (person.nickname,):
        db.execute("INSERT INTO servers (id) VALUES (?) ON CONFLICT DO NOTHING", (server_id,))
        db.execute(
            """INSERT INTO members (server_id, player_id, name) VALUES (?, ?, ?)
               ON CONFLICT (server_id, player_id) DO UPDATE SET name = excluded.name""",
            (server_id, person.id, person.nickname),
        )


def dm_channel_id(db: Connection, player_id: int) -> int | None:
    row = db.execute("SELECT id FROM channels WHERE player_id = ?", (player_id,)).fetchone()
    return row[0] if row else None


def save_dm_channel(db: Connection, player_id: int, channel_id: int) -> None:
    db.execute(
        """INSERT INTO channels (id, player_id) SELECT ?, id FROM players WHERE id = ?
           ON CONFLICT (id) DO UPDATE SET player_id = excluded.player_id""",
        (channel_id, player_id),
    )


def find(db: Connection, player_id: int, server_id: int | None) -> Person | None:
    row = db.execute(
        f"""SELECT id, name, {display_name_sql(":player", ":server")}
            FROM players WHERE id = :player""",
        {"player": player_id, "server": server_id},
    ).fetchone()
    return Person(*row) if row else None


def is_member(db: Connection, player_id: int, server_id: int | None) -> bool:
    found = db.execute(
        "SELECT 1 FROM members WHERE server_id = ? AND player_id = ?", (server_id, player_id)
    )
    return found.fetchone() is not None


def preferences(db: Connection, player_id: int) -> Preferences:
    found = named_rows(db.execute("SELECT * FROM players WHERE id = ?", (player_id,)))
    if not found:
        return Preferences()
    [row] = found
    return Preferences(
        theme=row["theme"],
        challengeable=bool(row["challengeable"]),
        zone=row["zone"],
        former_zone=row["former_zone"],
        zone_from=row["zone_from"],
        reached=row["reached"],
        show_grid=bool(row["show_grid"]),
        language=row["language"],
        borrowed_zone=row["borrowed_zone"],
        language_offered_at=row["language_offered_at"],
        language_accepted_at=row["language_accepted_at"],
    )


def zone_to_borrow(db: Connection, player_id: int, server_id: int | None) -> str | None:
    """Return the zone of one of the player's servers, preferring this one. UTC is no choice."""
    row = db.execute(
        """SELECT zone FROM members JOIN servers ON id = server_id
           WHERE player_id = ? AND zone != 'UTC' ORDER BY id = ? DESC, id LIMIT 1""",
        (player_id, server_id or 0),
    ).fetchone()
    return row[0] if row else None


def locale(db: Connection, player_id: int) -> str | None:
    """Return the stored locale, an empty string if there is none, or None for an unknown player."""
    row = db.execute("SELECT locale FROM players WHERE id = ?", (player_id,)).fetchone()
    return (row[0] or "") if row else None


def save_locale(db: Connection, player_id: int, tag: str) -> None:
    db.execute("UPDATE players SET locale = ? WHERE id = ?", (tag, player_id))


def theme(db: Connection, player_id: int) -> str:
    row = db.execute("SELECT theme FROM players WHERE id = ?", (player_id,)).fetchone()
    return str(row[0]) if row else Preferences.theme


def save_preferences(db: Connection, player_id: int, chosen: Preferences) -> None:
    db.execute(
        """UPDATE players SET theme = :theme, challengeable = :challengeable, zone = :zone,
               former_zone = :former_zone, zone_from = :zone_from, reached = :reached,
               show_grid = :show_grid, language = :language, borrowed_zone = :borrowed_zone,
               language_offered_at = :language_offered_at,
               language_accepted_at = :language_accepted_at
           WHERE id = :id""",
        asdict(chosen) | {"id": player_id},
    )


def lock(db: Connection, player_id: int) -> None:
    """Write the player's row, so that two requests cannot both take a limit's last place."""
    db.execute("UPDATE players SET name = name WHERE id = ?", (player_id,))
