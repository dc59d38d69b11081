"""Record a release: what it offers, a database that it wrote, and the messages that it sent.

With the released commit checked out, run this from the root of the repository:

    python -m tests.release.record

It writes a folder that is named after the commit, and the tests find that folder by themselves.
Add what is new in the release to `story.py` first. Never record a folder again with later code,
because its worth is that the release itself wrote it.
"""

import asyncio
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.harness import open_world
from tests.release import surface
from tests.release.releases import FOLDER
from tests.release.story import play_story


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        pragmas = [
            f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("application_id", "user_version")
        ]
        return "\n".join([*db.iterdump(), *pragmas, ""])


def write_json(path, data):
    path.write_text(json.dumps(data, indent=1, ensure_ascii=False) + "\n", "utf-8")


async def record(folder, database):
    async with open_world(database, read_messages=True) as world:
        write_json(folder / "discord.json", await play_story(world))
        offered = {
            "discord": surface.discord_commands(world),
            "custom_ids": surface.actions(),
            "command_line": surface.command_line(),
            "settings": surface.settings(),
            "metrics": surface.metrics(world),
            "stored_rules": surface.stored_rules(),
            "python": surface.python_names(),
        }
    write_json(folder / "surface.json", offered)
    (folder / "database.sql").write_text(dump(database), "utf-8")


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=surface.ROOT, text=True).strip()


def main():
    destination = FOLDER / git("rev-parse", "HEAD")[:7]
    if destination.exists():
        sys.exit(f"Release {destination.name} is already recorded.")
    if git("status", "--porcelain", "--", *surface.PRODUCT):
        sys.exit("The product has uncommitted changes, so this is not the released code.")
    with TemporaryDirectory() as scratch:
        recorded = Path(scratch) / "recorded"
        recorded.mkdir()
        asyncio.run(record(recorded, Path(scratch) / "release.db"))
        shutil.copytree(recorded, destination)
    print(f"Recorded release {destination.name}.")


if __name__ == "__main__":
    main()
