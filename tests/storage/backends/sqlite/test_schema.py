import sqlite3
from pathlib import Path

import pytest

from bot.storage.backends.sqlite import schema
from bot.storage.backends.sqlite.database import open_database
from bot.storage.backends.sqlite.schema import APPLICATION_ID, migrations
from bot.storage.errors import UnusableDatabase
from tests.storage.audit import connect, dump, query

LATEST = len(migrations())


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "not yet" / "test.db"
    async with open_database(path):
        pass
    return path


async def refusal(path):
    with pytest.raises(UnusableDatabase) as refused:
        async with open_database(path):
            pass
    return str(refused.value)


def test_a_new_database_is_ours_and_of_the_latest_format(path):
    assert query(path, "PRAGMA application_id") == [(APPLICATION_ID,)]
    assert query(path, "PRAGMA user_version") == [(LATEST,)]


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
async def test_a_newer_format_is_refused_untouched(path, journal):
    query(path, f"PRAGMA journal_mode = {journal}")
    query(path, f"PRAGMA user_version = {LATEST + 1}")
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    assert "a newer release" in await refusal(path)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


async def test_a_newer_format_that_is_only_in_the_log_is_refused(path, crash):
    crash(path, f"PRAGMA user_version = {LATEST + 1}")
    files = path, Path(f"{path}-wal")
    before = [file.read_bytes() for file in files]
    assert "a newer release" in await refusal(path)
    assert [file.read_bytes() for file in files] == before


async def test_another_programs_files_are_refused(tmp_path):
    recipes, letter = tmp_path / "recipes.db", tmp_path / "letter.txt"
    query(recipes, "CREATE TABLE recipes (name)")
    letter.write_text("Dear Ann, " * 100)
    before = recipes.read_bytes(), letter.read_bytes()
    assert "not a Word Code database" in await refusal(recipes)
    assert "not a database" in await refusal(letter)
    assert (recipes.read_bytes(), letter.read_bytes()) == before


def statements(script):
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


@pytest.mark.parametrize("version", range(1, LATEST + 1))
def test_a_migration_that_is_cut_off_anywhere_leaves_the_old_version_whole(tmp_path, version):
    path = tmp_path / "test.db"
    *earlier, script = migrations()[:version]
    with connect(path) as db:
        db.executescript("".join(earlier))
    before = dump(path)

    steps = list(statements(script))
    for cut in range(len(steps)):
        with connect(path) as db:
            db.executescript("".join(steps[:cut]))
        assert (dump(path), query(path, "PRAGMA user_version")) == (before, [(version - 1,)])

    with connect(path) as db:
        db.executescript(script)
    assert query(path, "PRAGMA user_version") == [(version,)]


async def test_an_upgrade_that_fails_half_way_can_be_run_again(path, monkeypatch):
    query(path, "INSERT INTO players (id, name) VALUES (1, 'Ann')")
    before, shipped = dump(path), migrations()

    def upgrade_with(step):
        script = f"""BEGIN IMMEDIATE; UPDATE players SET name = name || 'a'; {step};
                     PRAGMA user_version = {LATEST + 1}; COMMIT;"""
        monkeypatch.setattr(schema, "migrations", lambda: [*shipped, script])

    upgrade_with("DROP TABLE missing")
    assert "no such table" in await refusal(path)
    assert (dump(path), query(path, "PRAGMA user_version")) == (before, [(LATEST,)])

    upgrade_with("SELECT 1")
    for _ in range(2):
        async with open_database(path):
            assert query(path, "SELECT name FROM players") == [("Anna",)]


async def test_a_damaged_file_is_refused_with_advice_to_restore(tmp_path):
    path = tmp_path / "damaged.db"
    path.write_bytes(b"\xff" * 4096)
    with pytest.raises(UnusableDatabase, match="wordcode restore"):
        async with open_database(path):
            pass
