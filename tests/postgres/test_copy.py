"""`wordcode copy`. tests/release and tests/storage/test_formats.py play on after a copy."""

from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.storage import copy_to_postgres
from bot.storage.backends.postgres.coordinator import PostgresCoordinator
from bot.storage.backends.postgres.schema import table_names
from bot.storage.backends.sqlite.files import lock_out_other_bots
from bot.storage.coordination import NO_SHARDS, Shards
from tests.postgres.server import PASSWORD
from tests.storage.audit import connect, query

RELEASED = Path(__file__).parents[1] / "release" / "9ca2af0" / "database.sql"


@pytest.fixture
def source(tmp_path, monkeypatch):
    path = tmp_path / "old.db"
    with connect(path) as db:
        db.executescript(RELEASED.read_text("utf-8"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORDCODE_DATABASE", str(path))
    return path


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def target(url):
    with psycopg.connect(url, autocommit=True) as db:
        yield db


def copy(url):
    result = CliRunner().invoke(app, ["copy", url], catch_exceptions=False)
    assert PASSWORD not in result.output
    return result


def refusal(url):
    result = copy(url)
    assert result.exit_code == 1
    return result.output.splitlines()[-1]


def test_a_released_database_is_copied_and_left_as_it_was(source, url, target):
    before = source.read_bytes()
    result = copy(url)
    assert result.exit_code == 0 and "100%" in result.stderr and "checked" in result.stdout
    for sql in (
        "SELECT * FROM guesses ORDER BY game_id, turn",
        "SELECT sum(points), count(*) FROM totals",
        "SELECT key FROM tombstone_key",
    ):
        assert target.execute(sql).fetchall() == query(source, sql)
    assert source.read_bytes() == before
    assert {each.name for each in source.parent.iterdir()} == {"old.db", "old.db-lock"}


def test_the_ids_of_deleted_rows_are_not_used_again(source, url, target):
    query(source, "UPDATE sqlite_sequence SET seq = 900 WHERE name = 'games'")
    copy(url)
    assert target.execute("SELECT nextval('games_id_seq')").fetchone() == (901,)


def test_tables_that_never_held_data_count_as_empty(source, postgres):
    assert copy(postgres.new_database(empty=False)).exit_code == 0


def test_a_second_copy_is_refused(source, url, target):
    copy(url)
    assert "not empty" in refusal(url)
    assert target.execute("SELECT * FROM tombstone_key").fetchall() == query(
        source, "SELECT * FROM tombstone_key"
    )


def test_another_programs_database_is_refused(source, url, target):
    target.execute("CREATE TABLE invoices (id INT)")
    assert "not empty" in refusal(url)
    assert table_names(target) == {"invoices"}


def test_a_table_that_differs_undoes_the_whole_copy(source, url, target, monkeypatch):
    carry_ids_on = copy_to_postgres._carry_ids_on

    def change_one_row(source, target):
        target.execute("UPDATE games SET hard = NOT hard WHERE id = 16")
        carry_ids_on(source, target)

    monkeypatch.setattr(copy_to_postgres, "_carry_ids_on", change_one_row)
    assert "games differs" in refusal(url)
    assert table_names(target) == set()


def test_a_row_that_postgres_refuses_undoes_the_whole_copy(source, url, target):
    query(source, "UPDATE guesses SET player_id = 5 WHERE game_id = 16")
    assert "ForeignKeyViolation" in refusal(url)
    assert table_names(target) == set()


def test_a_table_of_the_operators_own_is_named(source, url):
    query(source, "CREATE TABLE notes (note)")
    assert "not the bot's: notes" in refusal(url)


def test_awkward_text_is_copied(source, url, target):
    query(source, "UPDATE players SET name = ?", "a\tb\n\\N\0'🟩")
    assert copy(url).exit_code == 0
    assert target.execute("SELECT DISTINCT name FROM players").fetchall() == [("a\tb\n\\N'🟩",)]


def test_a_running_bot_would_lose_its_next_guesses_so_it_is_refused(source, url):
    with lock_out_other_bots(source):
        assert "Stop it first" in refusal(url)


@pytest.mark.parametrize("shards", [Shards(), NO_SHARDS])
async def test_a_target_with_a_bot_or_a_page_on_it_is_refused(source, url, shards):
    coordinator = PostgresCoordinator(url, shards)
    await coordinator.check()
    assert "a bot is running on it" in refusal(url)
    await coordinator.close()


def test_each_mistake_is_named(source, url, postgres, monkeypatch):
    assert "postgresql://" in refusal("other.db")
    assert "no such database" in refusal(postgres.url("missing"))
    assert "password" in refusal(url.replace(PASSWORD, f"{PASSWORD}x"))
    with closing(source.open("r+b")) as file:
        file.write(b"not a database")
    assert "damaged" in refusal(url)
    source.unlink()
    assert "no such file" in refusal(url)
    monkeypatch.setenv("WORDCODE_DATABASE", url)
    assert "the SQLite file" in refusal(url)
