"""`wordcode backup` and `wordcode restore`, as an operator types them."""

import errno
import os
import signal
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.storage.backends.sqlite.backup import restore
from bot.storage.backends.sqlite.database import open_database
from bot.storage.backends.sqlite.files import (
    lock_for_restore,
    lock_out_other_bots,
)
from bot.storage.backends.sqlite.schema import migrations
from bot.storage.errors import UnusableDatabase
from tests.storage.audit import connect, faults_in, query

STOP_SIGNALS = (signal.SIGTERM, signal.SIGHUP)


@pytest.fixture(autouse=True)
async def live(tmp_path, monkeypatch):
    """The operator's database, in which Ann has played."""
    path = tmp_path / "data" / "wordcode.db"
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("WORDCODE_DATABASE", str(path))
    async with open_database(path):
        query(path, insert_player_sql("Ann"))
    handlers = {each: signal.signal(each, signal.SIG_DFL) for each in STOP_SIGNALS}
    yield path
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
def copy(live):
    """A backup that was made before Bob was added."""
    succeeds("backup", "copy.db")
    query(live, insert_player_sql("Bob"))
    return Path("copy.db")


def insert_player_sql(name):
    return f"INSERT INTO players (id, name) VALUES ({ord(name[0])}, '{name}')"


def players(path):
    assert faults_in(path) == {}
    return [name for (name,) in query(path, "SELECT name FROM players")]


def wordcode(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def succeeds(*arguments):
    result = wordcode(*arguments)
    assert result.exit_code == 0, result.output
    return result.output


def files():
    """Return each file's bytes, except the empty logs and indexes that SQLite's readers leave."""
    found = (path for path in Path().rglob("*") if path.is_file() and path.suffix != ".db-shm")
    return {
        path: path.read_bytes()
        for path in found
        if path.suffix not in (".db-wal", ".db-lock") or path.stat().st_size
    }


def error_line(*arguments):
    """Check that a command fails and changes nothing, and return its one line of output."""
    before = files()
    result = wordcode(*arguments)
    assert result.exit_code == 1
    assert files() == before
    (line,) = result.output.splitlines()
    return line


def kept_file_in(output):
    return Path(output.partition("kept as ")[2].strip())


def test_a_backup_is_one_private_file_including_rows_still_in_the_log(live, crash):
    crash(live, insert_player_sql("Bob"))
    assert "a copy? 100%.db" in succeeds("backup", "a copy? 100%.db")
    (copy,) = (path for path in Path().iterdir() if path.is_file())
    assert players(copy) == ["Ann", "Bob"]
    assert copy.stat().st_mode & 0o077 == 0
    succeeds("restore", copy)


def test_a_backup_neither_waits_for_a_write_nor_holds_half_of_it(live):
    with connect(live) as bot:
        bot.executescript(f"BEGIN IMMEDIATE; {insert_player_sql('Bob')}")
        succeeds("backup", "copy.db")
    assert players("copy.db") == ["Ann"]


def test_a_file_is_replaced_only_on_request(copy):
    assert "--force" in error_line("backup", copy)
    succeeds("backup", copy, "--force")
    assert players(copy) == ["Ann", "Bob"]


def test_the_live_database_is_never_the_target(live):
    Path("soft.db").symlink_to(live)
    Path("hard.db").hardlink_to(live)
    for name in (live, "data/../data/wordcode.db", "soft.db", "hard.db", f"{live}-wal"):
        assert "the live database" in error_line("backup", name, "--force")


def test_a_target_that_cannot_be_a_backup_is_explained(copy, crash):
    assert "not a file" in error_line("backup", "data", "--force")
    assert "no such directory" in error_line("backup", "nowhere/copy.db")
    crash(copy, insert_player_sql("Cat"))
    assert "copy.db-wal" in error_line("backup", copy, "--force")


def test_a_missing_database_is_named_and_not_created(live):
    live.unlink()
    line = error_line("backup", "copy.db")
    assert "WORDCODE_DATABASE" in line and "no such file" in line


def test_a_full_disk_leaves_no_partial_file_and_spoils_no_old_one(copy, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in error_line("backup", "new.db")
    assert "No space left" in error_line("backup", copy, "--force")


@pytest.mark.parametrize("number", STOP_SIGNALS)
def test_a_signal_during_a_backup_leaves_no_partial_file(monkeypatch, number):
    before = files()
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(number))
    assert wordcode("backup", "copy.db").exit_code != 0
    assert files() == before


def truncate(path):
    path.write_bytes(path.read_bytes()[:-5000])


def corrupt_a_page(path):
    ((page,),) = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'players'")
    with path.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 64)


def corrupt_an_index(path):
    with connect(path) as db:
        db.executescript("""
            INSERT INTO servers (id) VALUES (1); PRAGMA writable_schema = ON;
            UPDATE sqlite_master SET sql = replace(sql, 'NOT NULL', 'NULL')
            WHERE name = 'servers_left'""")


def overwrite_with_text(path):
    path.write_text("Dear Ann, " * 100)


def empty(path):
    path.write_bytes(b"")


def change_application_id(path):
    query(path, "PRAGMA application_id = 7")


def mark_as_newer_format(path):
    query(path, f"PRAGMA user_version = {len(migrations()) + 1}")


def test_a_damaged_database_does_not_replace_a_good_backup(live, copy):
    corrupt_a_page(live)
    assert "damaged" in error_line("backup", copy, "--force")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (truncate, "damaged"),
        (corrupt_a_page, "damaged"),
        (corrupt_an_index, "damaged"),
        (overwrite_with_text, "not a database"),
        (empty, "empty"),
        (change_application_id, "not a Word Code database"),
        (mark_as_newer_format, "a newer release"),
        (Path.unlink, "no such file"),
    ],
)
def test_a_bad_file_is_not_restored(copy, damage, cause):
    damage(copy)
    assert cause in error_line("restore", copy)


def test_the_database_is_not_restored_from_itself(live):
    assert "the database itself" in error_line("restore", live)


def test_a_restore_keeps_what_it_replaces_including_rows_still_in_the_log(live, copy, crash):
    crash(live, insert_player_sql("Cat"))
    original = copy.read_bytes()
    kept = kept_file_in(succeeds("restore", copy))
    assert players(live) == ["Ann"]
    assert copy.read_bytes() == original

    # The kept file needs no write-ahead log, and restoring it undoes the restore.
    succeeds("restore", kept.rename("moved.db"))
    assert players(live) == ["Ann", "Bob", "Cat"]


def test_two_restores_in_one_second_keep_two_files(live, copy):
    now = datetime.now(UTC)
    first, second = restore(live, copy, now), restore(live, copy, now)
    assert (players(first), players(second)) == (["Ann", "Bob"], ["Ann"])


def test_a_disk_without_hard_links_keeps_a_copy(live, copy, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(Path, "hardlink_to", unsupported)
    assert players(kept_file_in(succeeds("restore", copy))) == ["Ann", "Bob"]
    assert players(live) == ["Ann"]


def test_a_raw_copy_is_restored_with_its_log(live, copy, crash):
    crash(copy, insert_player_sql("Cat"))
    succeeds("restore", copy)
    assert players(live) == ["Ann", "Cat"]


@pytest.mark.parametrize(
    "damage", [truncate, corrupt_a_page, overwrite_with_text, empty, mark_as_newer_format]
)
def test_a_restore_mends_an_unusable_database(live, copy, damage):
    damage(live)
    size = live.stat().st_size
    assert kept_file_in(succeeds("restore", copy)).stat().st_size == size
    assert players(live) == ["Ann"]


@pytest.mark.parametrize("damage", [overwrite_with_text, empty, Path.unlink])
def test_a_log_that_has_lost_its_database_is_kept_but_not_replayed(live, copy, crash, damage):
    crash(live, insert_player_sql("Cat"))
    log = Path(f"{live}-wal").read_bytes()
    damage(live)
    kept = kept_file_in(succeeds("restore", copy))
    assert Path(f"{kept}-wal").read_bytes() == log
    assert players(live) == ["Ann"]


async def test_a_restore_sets_up_a_new_machine(copy, tmp_path, monkeypatch):
    path = tmp_path / "new" / "machine.db"
    monkeypatch.setenv("WORDCODE_DATABASE", str(path))
    assert "kept" not in succeeds("restore", copy)
    async with open_database(path):
        assert players(path) == ["Ann"]


def test_a_restore_keeps_the_databases_place_and_permissions(live, copy):
    real = live.rename("elsewhere.db").absolute()
    live.symlink_to(real)
    real.chmod(0o640)
    succeeds("restore", copy)
    assert live.is_symlink() and players(real) == ["Ann"]
    assert real.stat().st_mode & 0o777 == 0o640


async def test_a_restore_is_refused_while_the_database_is_in_use(live, copy, monkeypatch):
    monkeypatch.setattr("bot.storage.backends.sqlite.backup.LOCK_WAIT", 0)
    async with open_database(live):
        assert "the bot is running" in wordcode("restore", copy).output
    with connect(live) as shell:
        shell.execute("SELECT * FROM players").fetchall()
        assert "another program" in wordcode("restore", copy).output
    assert players(live) == ["Ann", "Bob"]


async def test_no_bot_starts_during_a_restore(live):
    with lock_for_restore(live), pytest.raises(UnusableDatabase, match="being restored"):
        async with open_database(live):
            pass
    with lock_for_restore(live):
        assert "being restored" in why_no_bot_starts(live)


def why_no_bot_starts(path):
    with pytest.raises(UnusableDatabase) as refusal, lock_out_other_bots(path):
        pass
    return str(refusal.value)


def test_a_running_bot_locks_out_other_bots_but_not_a_backup(live):
    with lock_out_other_bots(live):
        assert "another bot" in why_no_bot_starts(live)
        succeeds("backup", "copy.db")
    assert players(Path("copy.db")) == ["Ann"]


def test_a_bot_of_release_f65984f_is_locked_out_and_locks_this_one_out(live):
    its_lock = "PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE; PRAGMA user_version = 1"
    with closing(sqlite3.connect(f"{live}-lock", isolation_level=None, timeout=0)) as released:
        with lock_out_other_bots(live), pytest.raises(sqlite3.OperationalError, match="locked"):
            released.executescript(its_lock)
        released.executescript(its_lock)
        assert "another bot" in why_no_bot_starts(live)
