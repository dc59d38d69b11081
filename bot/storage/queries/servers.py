"""Servers: their settings, and when they removed the bot."""

from dataclasses import asdict, fields
from typing import Any

from bot.model.servers import Server
from bot.storage.database import Connection, NamedRow, named_rows
from bot.storage.queries import batches

_SETTINGS = [each for each in fields(Server) if each.name != "id"]


def _server(row: NamedRow) -> Server:
    # SQLite stores a boolean as a number.
    values: dict[str, Any] = {
        each.name: bool(row[each.name]) if each.type is bool else row[each.name]
        for each in _SETTINGS
    }
    return Server(row["id"], **values)


def load(db: Connection, server_id: int) -> Server:
    found = named_rows(db.execute("SELECT * FROM servers WHERE id = ?", (server_id,)))
    return _server(found[0]) if found else Server(server_id)


def save(db: Connection, server: Server) -> None:
    assignments = ", ".join(f"{each.name} = :{each.name}" for each in _SETTINGS)
    db.execute(f"UPDATE servers SET {assignments} WHERE id = :id", asdict(server))


def with_seasons(db: Connection) -> list[Server]:
    """Return the servers that have not stopped their recaps, or that have a champion role."""
    where = "(NOT recap_stopped OR champion_role_id IS NOT NULL) AND left_at IS NULL"
    rows = db.execute(f"SELECT * FROM servers WHERE {where}")
    return [_server(row) for row in named_rows(rows)]


def channel_ids(db: Connection, server_id: int) -> list[int]:
    """Return the channels in which anyone has used the bot."""
    return [
        row[0] for row in db.execute("SELECT id FROM channels WHERE server_id = ?", (server_id,))
    ]


def result_channels(db: Connection, server_id: int) -> tuple[int, ...]:
    rows = db.execute(
        "SELECT id FROM channels WHERE server_id = ? AND reads_results ORDER BY id", (server_id,)
    )
    return tuple(channel_id for (channel_id,) in rows)


def set_result_channel(db: Connection, server_id: int, channel_id: int, *, reads: bool) -> None:
    db.execute(
        """INSERT INTO channels (id, server_id, reads_results) VALUES (:channel, :server, :reads)
           ON CONFLICT (id) DO UPDATE SET server_id = :server, reads_results = :reads""",
        {"channel": channel_id, "server": server_id, "reads": reads},
    )


def results_read_until(db: Connection, server_id: int) -> dict[int, float | None]:
    rows = db.execute(
        "SELECT id, results_read_until FROM channels WHERE server_id = ? AND reads_results",
        (server_id,),
    )
    return dict(rows.fetchall())


def mark_results_read(db: Connection, channel_id: int, until: float) -> None:
    db.execute(
        "UPDATE channels SET results_read_until = ? WHERE id = ? AND reads_results",
        (until, channel_id),
    )


def forget_channel(db: Connection, server_id: int, channel_id: int) -> None:
    db.execute("DELETE FROM game_channels WHERE channel_id = ?", (channel_id,))
    db.execute("UPDATE channels SET reads_results = FALSE WHERE id = ?", (channel_id,))
    db.execute(
        "UPDATE servers SET recap_channel_id = NULL WHERE id = ? AND recap_channel_id = ?",
        (server_id, channel_id),
    )


def claim_welcome(db: Connection, server_id: int) -> bool:
    cursor = db.execute(
        """INSERT INTO servers (id, welcomed) VALUES (?, TRUE)
           ON CONFLICT (id) DO UPDATE SET welcomed = TRUE WHERE NOT servers.welcomed""",
        (server_id,),
    )
    return cursor.rowcount == 1


def mark_left(db: Connection, server_id: int, at: float) -> None:
    db.execute("UPDATE servers SET left_at = ?, welcomed = FALSE WHERE id = ?", (at, server_id))


def mark_present(db: Connection, server_id: int) -> None:
    db.execute(
        "UPDATE servers SET left_at = NULL WHERE id = ? AND left_at IS NOT NULL", (server_id,)
    )


def ids_not_left(db: Connection) -> set[int]:
    return {row[0] for row in db.execute("SELECT id FROM servers WHERE left_at IS NULL")}


def ids_left(db: Connection) -> set[int]:
    return {row[0] for row in db.execute("SELECT id FROM servers WHERE left_at IS NOT NULL")}


def left_before(db: Connection, moment: float) -> list[int]:
    return [row[0] for row in db.execute("SELECT id FROM servers WHERE left_at <= ?", (moment,))]


def has_left_before(db: Connection, server_id: int, moment: float) -> bool:
    found = db.execute("SELECT 1 FROM servers WHERE id = ? AND left_at <= ?", (server_id, moment))
    return found.fetchone() is not None


def delete_batch(db: Connection, server_id: int) -> bool:
    """Delete some of a server's data, ending with the server itself. True if more may remain.

    Its finished games are kept, without a channel, because they are also part of each player's own
    record. Games on its own lists are not, because they hold the lists' words. Its leaderboards go
    late, in case it adds the bot again before the last batch.
    """
    here = "channel_id IN (SELECT id FROM channels WHERE server_id = :server)"
    own_lists = "SELECT id FROM word_lists WHERE server_id = :server"
    on_its_lists = f"SELECT puzzle_id FROM list_puzzles WHERE list_id IN ({own_lists})"
    first = (
        f"DELETE FROM game_channels WHERE {here}",
        """UPDATE current_games SET chosen = NULL
           WHERE chosen IN (SELECT 'channel ' || id FROM channels WHERE server_id = :server)""",
        f"""DELETE FROM games WHERE id IN (
            SELECT id FROM games WHERE puzzle_id IN ({on_its_lists}) LIMIT :size)""",
        f"""DELETE FROM challenges WHERE id IN (
            SELECT id FROM challenges WHERE puzzle_id IN ({on_its_lists}) LIMIT :size)""",
        f"DELETE FROM puzzles WHERE id IN ({on_its_lists} LIMIT :size)",
        """DELETE FROM assignment_players WHERE (assignment_id, player_id) IN (
           SELECT assignment_id, player_id FROM assignment_players
           WHERE assignment_id IN (SELECT id FROM assignments WHERE server_id = :server)
           LIMIT :size)""",
        f"""UPDATE puzzles SET channel_id = NULL
            WHERE id IN (SELECT id FROM puzzles WHERE {here} LIMIT :size)""",
        """UPDATE puzzles SET filter_id = NULL WHERE id IN (
           SELECT id FROM puzzles
           WHERE filter_id IN (SELECT id FROM word_filters WHERE server_id = :server)
           LIMIT :size)""",
        """DELETE FROM word_filters
           WHERE id IN (SELECT id FROM word_filters WHERE server_id = :server LIMIT :size)""",
        f"""DELETE FROM boards
            WHERE game_id IN (SELECT game_id FROM boards WHERE {here} LIMIT :size)""",
        f"""DELETE FROM shares WHERE (game_id, channel_id) IN (
            SELECT game_id, channel_id FROM shares WHERE {here} LIMIT :size)""",
        f"""UPDATE games SET channel_id = NULL WHERE id IN (
            SELECT id FROM games WHERE {here} AND status != 'open' LIMIT :size)""",
        f"""DELETE FROM games WHERE id IN (
            SELECT id FROM games WHERE {here} AND status = 'open' AND mode = 'shared'
            LIMIT :size)""",
        f"""UPDATE challenges SET channel_id = NULL, card_id = NULL, clue = NULL, reachable = FALSE
            WHERE id IN (SELECT id FROM challenges WHERE {here} LIMIT :size)""",
        f"""UPDATE matches SET channel_id = NULL, card_id = NULL, reachable = FALSE
            WHERE id IN (SELECT id FROM matches WHERE {here} LIMIT :size)""",
        """DELETE FROM venues WHERE server_id = :server AND game_id IN (
           SELECT game_id FROM venues WHERE server_id = :server LIMIT :size)""",
    )
    last = (
        """DELETE FROM members WHERE server_id = :server AND player_id IN (
           SELECT player_id FROM members WHERE server_id = :server LIMIT :size)""",
        "DELETE FROM servers WHERE id = :server",
    )
    return (
        batches.run(db, first, server=server_id)
        or batches.delete_totals(db, "server_id = :server", server=server_id)
        or batches.run(db, last, server=server_id)
    )


def lock(db: Connection, server_id: int) -> None:
    """Write the server's row, so that two requests cannot both take a limit's last place."""
    db.execute("UPDATE servers SET zone = zone WHERE id = ?", (server_id,))
