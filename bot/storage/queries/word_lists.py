"""A server's own word lists, and their unchanging versions."""

import json
import secrets
from collections.abc import Mapping, Sequence
from threading import Lock

from cachetools import LRUCache, cached

from bot.game.list_entry import ListEntry
from bot.model.lists import StoredList
from bot.storage.database import Connection


def of_server(db: Connection, server_id: int, *, with_removed: bool = False) -> list[StoredList]:
    rows = db.execute("SELECT * FROM word_lists WHERE server_id = ? ORDER BY id", (server_id,))
    return [each for each in map(StoredList._make, rows) if with_removed or each.version_id]


def load(db: Connection, list_id: int) -> StoredList | None:
    row = db.execute("SELECT * FROM word_lists WHERE id = ?", (list_id,)).fetchone()
    return StoredList(*row) if row else None


def create(db: Connection, server_id: int, name: str) -> int:
    (list_id,) = db.execute(
        """INSERT INTO word_lists (server_id, name, language, size) VALUES (?, ?, '', 0)
           RETURNING id""",
        (server_id, name),
    ).fetchone()
    return int(list_id)


def add_version(db: Connection, list_id: int, language: str, entries: Sequence[ListEntry]) -> None:
    """The id is random, so that it names the same words in every database, and can be cached."""
    version_id = 1 + secrets.randbits(52)
    rows = [(each.spelling, each.clue, each.letters) for each in entries]
    remove(db, list_id)
    db.execute(
        "INSERT INTO list_versions (id, list_id, words) VALUES (?, ?, ?)",
        (version_id, list_id, json.dumps(rows, ensure_ascii=False)),
    )
    db.execute(
        "UPDATE word_lists SET language = ?, size = ?, version_id = ? WHERE id = ?",
        (language, len(entries), version_id, list_id),
    )


def remove(db: Connection, list_id: int) -> None:
    db.execute("UPDATE list_versions SET replaced = 1 WHERE list_id = ?", (list_id,))
    db.execute("UPDATE word_lists SET version_id = NULL WHERE id = ?", (list_id,))


@cached(LRUCache(100_000, getsizeof=len), key=lambda db, version_id: version_id, lock=Lock())
def entries_of(db: Connection, version_id: int) -> Sequence[ListEntry]:
    """Return a version's entries in their author's order. The cache holds 100,000 in all."""
    (words,) = db.execute("SELECT words FROM list_versions WHERE id = ?", (version_id,)).fetchone()
    stored = json.loads(words)
    # A version that was stored in format 7 is an object, which gives the clue of each folded word.
    if isinstance(stored, dict):
        return tuple(ListEntry(word, clue, word) for word, clue in stored.items())
    return tuple(ListEntry(*row) for row in stored)


@cached(LRUCache(100_000, getsizeof=len), key=lambda db, version_id: version_id, lock=Lock())
def clues_of(db: Connection, version_id: int) -> Mapping[str, str]:
    """Return the letters of a version's entries, each with the clue of one entry that has them."""
    return {each.letters: each.clue for each in entries_of(db, version_id)}


def prune_versions(db: Connection) -> None:
    """Delete a few of the replaced versions that no open game, race or assignment still uses."""
    db.execute(
        """DELETE FROM list_versions WHERE id IN (
               SELECT id FROM list_versions v WHERE replaced = 1 AND NOT EXISTS (
                   SELECT 1 FROM assignments
                   WHERE list_id = v.list_id AND version_id = v.id AND NOT closed
               ) AND NOT EXISTS (
                   SELECT 1 FROM list_puzzles l WHERE version_id = v.id AND (
                       EXISTS (SELECT 1 FROM games
                           WHERE puzzle_id = l.puzzle_id AND status = 'open')
                       OR EXISTS (SELECT 1 FROM challenges
                           WHERE puzzle_id = l.puzzle_id AND status = 'open')))
               LIMIT 50)"""
    )
