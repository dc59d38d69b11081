"""Check the database's format version, and migrate it to the current one."""

import sqlite3
from importlib.resources import files

from bot.storage.errors import UnusableDatabase

APPLICATION_ID = int.from_bytes(b"WDCD")


def migrations() -> list[str]:
    """Return the migration scripts in order. Script N upgrades the database to version N.

    Each script begins its own transaction, sets the version and commits.
    """
    scripts = sorted((files("bot.storage") / "migrations").iterdir(), key=lambda each: each.name)
    return [each.read_text(encoding="utf-8") for each in scripts if each.name.endswith(".sql")]


def version_of(db: sqlite3.Connection) -> int:
    """Return the format version, or 0 for an empty file.

    Raise `UnusableDatabase` if the file belongs to another program or to a newer release.
    """
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    empty = version == 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone() is None
    if owner != APPLICATION_ID and not empty:
        raise UnusableDatabase("it is not a Word Code database")
    if version > (latest := len(migrations())):
        raise UnusableDatabase(
            f"a newer release of Word Code wrote it (format {version}; this one reads {latest})"
        )
    return int(version)


def migrate(db: sqlite3.Connection) -> None:
    version = version_of(db)
    db.execute("PRAGMA journal_mode = WAL")
    for script in migrations()[version:]:
        db.executescript(script)
