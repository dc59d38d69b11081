"""Write the PostgreSQL dump of the newest format, unless that format is released.

After adding or changing a migration, run `python -m tests.storage.dump_format`, and then:
python -m tests.postgres.dump_format
"""

import subprocess
from pathlib import Path

from bot.storage.backends.sqlite.schema import migrations
from bot.storage.copy_to_postgres import copy_to_postgres
from tests.postgres.server import PostgresServer
from tests.storage import dump_format
from tests.storage.dumped_games import load

FORMATS = Path(__file__).parent / "formats"


def write_dump(version):
    with PostgresServer() as server:
        url, name = server.new_database(), f"v{version}.sql"
        source = load(dump_format.FORMATS / name, server.folder / "source.db")
        copy_to_postgres(source, url, lambda rows, *_: rows)
        command = [server.programs / "pg_dump", "--inserts", "--no-owner", url]
        lines = subprocess.check_output(command, encoding="utf-8").splitlines(keepends=True)
    # A line that starts with a backslash is for psql, and the tests load the dump without it.
    kept = (line for line in lines if line.strip() and not line.startswith(("--", "\\")))
    (FORMATS / name).write_text("".join(kept), encoding="utf-8")


if __name__ == "__main__" and len(migrations()) > dump_format.RELEASED:
    write_dump(len(migrations()))
