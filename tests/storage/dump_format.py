"""Write both backends' dumps of a format that is being released, by migrating the last one.

At a release, raise `RELEASED` and run: python -m tests.storage.dump_format
"""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from bot.storage.backends.sqlite.schema import APPLICATION_ID, migrations
from bot.storage.copy_to_postgres import copy_to_postgres
from tests.postgres.server import PostgresServer
from tests.storage.dumped_games import load

RELEASED = 8
"""The newest format that has been released. Its migration and its dumps never change again."""
SQLITE_FORMATS = Path(__file__).parent / "formats"
POSTGRES_FORMATS = Path(__file__).parents[1] / "postgres" / "formats"


def write_sqlite_dump(version):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript((SQLITE_FORMATS / f"v{version - 1}.sql").read_text(encoding="utf-8"))
        db.executescript(migrations()[version - 1])
        header = [f"PRAGMA application_id = {APPLICATION_ID};", f"PRAGMA user_version = {version};"]
        dump = "\n".join([*db.iterdump(), *header, ""])
    (SQLITE_FORMATS / f"v{version}.sql").write_text(dump, encoding="utf-8")


def write_postgres_dump(version):
    with PostgresServer() as server:
        url, name = server.new_database(), f"v{version}.sql"
        source = load(SQLITE_FORMATS / name, server.folder / "source.db")
        copy_to_postgres(source, url, lambda rows, *_: rows)
        command = [server.programs / "pg_dump", "--inserts", "--no-owner", url]
        lines = subprocess.check_output(command, encoding="utf-8").splitlines(keepends=True)
    # A line that starts with a backslash is for psql, and the tests load the dump without it.
    kept = (line for line in lines if line.strip() and not line.startswith(("--", "\\")))
    (POSTGRES_FORMATS / name).write_text("".join(kept), encoding="utf-8")


if __name__ == "__main__":
    write_sqlite_dump(RELEASED)
    write_postgres_dump(RELEASED)
