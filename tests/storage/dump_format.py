"""Write the dump of the newest format, by migrating the one before it.

After adding a migration, run: python -m tests.storage.dump_format
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage.backends.sqlite.schema import APPLICATION_ID, migrate, migrations

FORMATS = Path(__file__).parent / "formats"

if __name__ == "__main__":
    newest = len(migrations())
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript((FORMATS / f"v{newest - 1}.sql").read_text(encoding="utf-8"))
        migrate(db)
        pragmas = f"PRAGMA application_id = {APPLICATION_ID};", f"PRAGMA user_version = {newest};"
        dump = "\n".join([*db.iterdump(), *pragmas, ""])
    (FORMATS / f"v{newest}.sql").write_text(dump, encoding="utf-8")
