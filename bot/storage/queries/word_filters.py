"""A server's blocked words, and the unchanging copies of its filter that puzzles keep."""

from collections.abc import Iterable

from bot.game.word_filter import NO_FILTER, WordFilter
from bot.storage.database import Connection, NamedRow, named_rows


def _encode(words: Iterable[str]) -> str:
    return " ".join(sorted(words))


def decode(row: NamedRow) -> WordFilter:
    """Both columns are NULL for a puzzle that has no filter."""
    blocked = row["blocked_words"] or ""
    return WordFilter(bool(row["family_friendly"]), frozenset(blocked.split()))


def of_server(db: Connection, server_id: int | None) -> WordFilter:
    """Return the filter for a puzzle that begins now. Outside a server, nothing is filtered."""
    sql = "SELECT family_friendly, blocked_words FROM servers WHERE id = ?"
    found = named_rows(db.execute(sql, (server_id,)))
    return decode(found[0]) if found else NO_FILTER


def server_of_channel(db: Connection, channel_id: int) -> int | None:
    row = db.execute("SELECT server_id FROM channels WHERE id = ?", (channel_id,)).fetchone()
    return row[0] if row else None


def save_blocked(db: Connection, server_id: int, words: Iterable[str]) -> None:
    db.execute("UPDATE servers SET blocked_words = ? WHERE id = ?", (_encode(words), server_id))


def attach(db: Connection, puzzle_id: int, server_id: int | None, word_filter: WordFilter) -> None:
    """Make a puzzle keep this filter. A server's puzzles share one copy until it changes."""
    if word_filter == NO_FILTER:
        return
    values = (server_id, word_filter.family_friendly, _encode(word_filter.blocked))
    (filter_id,) = (
        db.execute(
            """SELECT id FROM word_filters
               WHERE server_id = ? AND family_friendly = ? AND blocked_words = ?
               ORDER BY id DESC LIMIT 1""",
            values,
        ).fetchone()
        or db.execute(
            """INSERT INTO word_filters (server_id, family_friendly, blocked_words)
               VALUES (?, ?, ?) RETURNING id""",
            values,
        ).fetchone()
    )
    db.execute("UPDATE puzzles SET filter_id = ? WHERE id = ?", (filter_id, puzzle_id))
