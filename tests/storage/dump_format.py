"""Write the dumps of the formats that are not released yet, by migrating the newest released one.

After adding or changing a migration, run: python -m tests.storage.dump_format
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage.backends.sqlite.schema import APPLICATION_ID, migrations

RELEASED = 7
"""Raise this to the newest format at each release, so that its dump never changes again."""
FORMATS = Path(__file__).parent / "formats"

if __name__ == "__main__":
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript((FORMATS / f"v{RELEASED}.sql").read_text(encoding="utf-8"))
        for version, script in enumerate(migrations()[RELEASED:], RELEASED + 1):
            db.executescript(script)
            header = [f"PRAGMA application_id = {APPLICATION_ID};"]
            dump = [*db.iterdump(), *header, f"PRAGMA user_version = {version};", ""]
            (FORMATS / f"v{version}.sql").write_text("\n".join(dump), encoding="utf-8")
