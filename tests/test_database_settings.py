"""The settings for PostgreSQL and for shards. None of these tests needs a server."""

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.hosting import settings
from bot.hosting.settings import CannotStart, Settings
from bot.storage.coordination import Shards

URL = "postgresql://ann:sesame@127.0.0.1/wordcode"


@pytest.fixture(autouse=True)
def away_from_any_env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(settings, "find_spec", lambda name: name)


def shards(ids, count=8, database=URL):
    return Settings(
        WORDCODE_DATABASE=database, WORDCODE_SHARD_COUNT=count, WORDCODE_SHARDS=ids
    ).shards()


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("2", (2,)),
        ("0-3", (0, 1, 2, 3)),
        (" 0 – 2 ", (0, 1, 2)),
        ("4,5", (4, 5)),
        ("5; 4 4,", (4, 5)),
        ("0-1, 7", (0, 1, 7)),
        ("0-7", None),
    ],
)
def test_shards_are_read_as_people_write_them(text, ids):
    assert shards(text) == Shards(8, ids)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("3-1",), "Write it like"),
        (("one",), "Write it like"),
        ((",",), "Write it like"),
        (("0-999999999",), "from 0 to 7"),
        (("8",), "from 0 to 7"),
        (("0", None), "needs WORDCODE_SHARD_COUNT"),
        (("0-3", 8, "wordcode.db"), "SQLite does not allow"),
    ],
)
def test_shards_that_cannot_be_meant_are_refused(arguments, cause):
    with pytest.raises(CannotStart, match=cause):
        shards(*arguments)


def test_sqlite_may_have_every_shard():
    assert shards("0-7", database="wordcode.db") == Shards(8)


def run(*arguments, database=URL):
    result = CliRunner().invoke(app, arguments, env={"WORDCODE_DATABASE": database})
    (line,) = result.output.splitlines()
    assert result.exit_code == 1 and "sesame" not in line
    return line


def test_backup_and_restore_point_to_pg_dump():
    assert "pg_dump" in run("backup", "file")
    assert "pg_restore" in run("restore", "file", database=URL.replace("postgresql", "Postgres"))


def test_another_kind_of_url_is_not_taken_for_a_path():
    assert "postgresql://" in run("run", database=URL.replace("postgresql", "mysql"))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(settings, "find_spec", lambda name: None)
    assert "[postgres]" in run("run")


def test_the_settings_do_not_show_the_password():
    assert "sesame" not in repr(Settings(WORDCODE_DATABASE=URL))


@pytest.mark.parametrize(
    "database",
    ["ann:sesame@127.0.0.1/games", "//ann:sesame@127.0.0.1/games", "Server=here;Pwd=sesame"],
)
def test_a_url_with_no_scheme_is_not_taken_for_a_path(database, tmp_path):
    assert "postgresql://" in run("run", database=database)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("path", ["/srv/a:b@c/x.db", "./a:b@c.db", r"C:\ann@home\x.db", "a@b.db"])
def test_a_path_may_have_an_at_sign(path):
    assert "@" in str(Settings(WORDCODE_DATABASE=path).database)


@pytest.mark.parametrize(
    "arguments",
    [
        [URL],
        ["run", URL],
        ["run", "ann:sesame@127.0.0.1/games"],
        ["copy", "wordcode.db", URL],
        ["copy", f"--url={URL}"],
        ["demo", "--port", URL],
        ["backup", "ann:sesame@127.0.0.1/games"],
    ],
)
def test_a_misplaced_url_is_not_repeated(arguments):
    assert "goes in WORDCODE_DATABASE" in run(*arguments, database="wordcode.db")


def test_a_misplaced_token_is_not_repeated():
    assert "goes in DISCORD_TOKEN" in run("run", f"{'a' * 26}.sesame.{'b' * 38}")
