"""Every format that was ever released still opens, and its games go on."""

from pathlib import Path

import pytest

from bot.storage.backends.sqlite.backup import restore
from bot.storage.backends.sqlite.database import open_database
from tests.harness.store import SqliteStore
from tests.storage.audit import query
from tests.storage.dump_format import RELEASED
from tests.storage.dumped_games import LATER_THAT_DAY, load, play_on

FORMATS = sorted((Path(__file__).parent / "formats").glob("*.sql"))


def test_there_is_a_dump_for_each_released_migration(tmp_path):
    found = {
        each.name: query(load(each, tmp_path / each.stem), "PRAGMA user_version")
        for each in FORMATS
    }
    assert found == {f"v{n}.sql": [(n,)] for n in range(1, RELEASED + 1)}


@pytest.mark.parametrize("script", FORMATS, ids=lambda each: each.stem)
async def test_an_old_database_ends_up_laid_out_like_a_new_one(tmp_path, script):
    """This fails if someone edits a released migration instead of adding a new one."""

    async def layout(path):
        async with open_database(path):
            rows = query(path, "SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY name")
        lines = (line.strip() for (sql,) in rows for line in sql.splitlines())
        return [line for line in lines if not line.startswith("--")]

    assert await layout(load(script, tmp_path / "old.db")) == await layout(tmp_path / "new.db")


@pytest.mark.parametrize("script", FORMATS, ids=lambda each: each.stem)
async def test_an_old_backup_is_restored_and_played_on(tmp_path, script, request):
    """In a run on PostgreSQL, it is also copied there first."""
    path = tmp_path / "wordcode.db"
    restore(path, load(script, tmp_path / "old.db"), LATER_THAT_DAY)
    store = SqliteStore(path)
    if request.config.getoption("postgres"):
        store = request.getfixturevalue("copied_to_postgres")(path)
    await play_on(store)
