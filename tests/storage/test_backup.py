"""`wordcode backup` and `wordcode restore`, as an operator types them."""

import errno
import os
import signal
from datetime import UTC, datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.storage.backends.sqlite.backup import restore
from bot.storage.backends.sqlite.database import open_database
from bot.storage.backends.sqlite.files import sole_use
from bot.storage.backends.sqlite.schema import migrations
from bot.storage.errors import UnusableDatabase
from tests.storage.audit import connect, faults_in, query


@pytest.fixture(autouse=True)
async def live(tmp_path, monkeypatch):
    """The operator's database, in which Ann has played."""
    path = tmp_path / "data" / "wordcode.db"
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("WORDCODE_DATABASE", str(path))
    async with open_database(path):
        query(path, joins("Ann"))
    handler = signal.getsignal(signal.SIGTERM)
    yield path
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def copy(live):
    """A backup from before Bob came."""
    succeeds("backup", "copy.db")
    query(live, joins("Bob"))
    return Path("copy.db")


def joins(name):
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
    """All files and their bytes, but for the empty logs and the indexes that any reader leaves."""
    found = (path for path in Path().rglob("*") if path.is_file() and path.suffix != ".db-shm")
    return {
        path: path.read_bytes()
        for path in found
        if path.suffix not in (".db-wal", ".db-lock") or path.stat().st_size
    }


def complaint(*arguments):
    """The one line of a command that fails and changes nothing."""
    before = files()
    result = wordcode(*arguments)
    assert result.exit_code == 1
    assert files() == before
    (line,) = result.output.splitlines()
    return line


def kept_by(output):
    return Path(output.partition("kept as ")[2].strip())


def test_a_backup_is_one_private_file_with_the_rows_of_the_log(live, crash):
    crash(live, joins("Bob"))
    assert "a copy? 100%.db" in succeeds("backup", "a copy? 100%.db")
    (copy,) = (path for path in Path().iterdir() if path.is_file())
    assert players(copy) == ["Ann", "Bob"]
    assert copy.stat().st_mode & 0o077 == 0
    succeeds("restore", copy)


def test_a_backup_neither_waits_for_a_write_nor_holds_half_of_it(live):
    with connect(live) as bot:
        bot.executescript(f"BEGIN IMMEDIATE; {joins('Bob')}")
        succeeds("backup", "copy.db")
    assert players("copy.db") == ["Ann"]


def test_a_file_is_replaced_only_on_request(copy):
    assert "--force" in complaint("backup", copy)
    succeeds("backup", copy, "--force")
    assert players(copy) == ["Ann", "Bob"]


def test_the_live_database_is_never_the_target(live):
    Path("soft.db").symlink_to(live)
    Path("hard.db").hardlink_to(live)
    for name in (live, "data/../data/wordcode.db", "soft.db", "hard.db", f"{live}-wal"):
        assert "the live database" in complaint("backup", name, "--force")


def test_a_target_that_cannot_be_a_backup_is_explained(copy, crash):
    assert "not a file" in complaint("backup", "data", "--force")
    assert "no such directory" in complaint("backup", "nowhere/copy.db")
    crash(copy, joins("Cat"))
    assert "copy.db-wal" in complaint("backup", copy, "--force")


def test_a_missing_database_is_named_and_not_created(live):
    live.unlink()
    line = complaint("backup", "copy.db")
    assert "WORDCODE_DATABASE" in line and "no such file" in line


def test_a_full_disk_leaves_no_partial_file_and_spoils_no_old_one(copy, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in complaint("backup", "new.db")
    assert "No space left" in complaint("backup", copy, "--force")


def test_so_does_sigterm(monkeypatch):
    before = files()
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(signal.SIGTERM))
    assert wordcode("backup", "copy.db").exit_code != 0
    assert files() == before


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-5000])


def scribble_on(path):
    ((page,),) = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'players'")
    with path.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 64)


def unbalance_an_index(path):
    with connect(path) as db:
        db.executescript("""
            INSERT INTO servers (id) VALUES (1); PRAGMA writable_schema = ON;
            UPDATE sqlite_master SET sql = replace(sql, 'NOT NULL', 'NULL')
            WHERE name = 'servers_left'""")


def overwrite_with_text(path):
    path.write_text("Dear Ann, " * 100)


def empty(path):
    path.write_bytes(b"")


def disown(path):
    query(path, "PRAGMA application_id = 7")


def upgrade(path):
    query(path, f"PRAGMA user_version = {len(migrations()) + 1}")


def test_a_damaged_database_does_not_replace_a_good_backup(live, copy):
    scribble_on(live)
    assert "damaged" in complaint("backup", copy, "--force")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (cut_short, "damaged"),
        (scribble_on, "damaged"),
        (unbalance_an_index, "damaged"),
        (overwrite_with_text, "not a database"),
        (empty, "empty"),
        (disown, "not a Word Code database"),
        (upgrade, "a newer release"),
        (Path.unlink, "no such file"),
    ],
)
def test_a_bad_file_is_not_restored(copy, spoil, cause):
    spoil(copy)
    assert cause in complaint("restore", copy)


def test_the_database_is_not_restored_from_itself(live):
    assert "the database itself" in complaint("restore", live)


def test_a_restore_keeps_what_it_replaces_with_the_rows_of_the_log(live, copy, crash):
    crash(live, joins("Cat"))
    original = copy.read_bytes()
    kept = kept_by(succeeds("restore", copy))
    assert players(live) == ["Ann"]
    assert copy.read_bytes() == original

    # The kept file is whole by itself, and restoring it undoes the restore.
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
    assert players(kept_by(succeeds("restore", copy))) == ["Ann", "Bob"]
    assert players(live) == ["Ann"]


def test_a_raw_copy_is_restored_with_its_log(live, copy, crash):
    crash(copy, joins("Cat"))
    succeeds("restore", copy)
    assert players(live) == ["Ann", "Cat"]


@pytest.mark.parametrize("spoil", [cut_short, scribble_on, overwrite_with_text, empty, upgrade])
def test_a_restore_mends_an_unusable_database(live, copy, spoil):
    spoil(live)
    size = live.stat().st_size
    assert kept_by(succeeds("restore", copy)).stat().st_size == size
    assert players(live) == ["Ann"]


@pytest.mark.parametrize("spoil", [overwrite_with_text, empty, Path.unlink])
def test_a_log_that_has_lost_its_database_is_kept_but_not_replayed(live, copy, crash, spoil):
    crash(live, joins("Cat"))
    log = Path(f"{live}-wal").read_bytes()
    spoil(live)
    kept = kept_by(succeeds("restore", copy))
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
    with sole_use(live), pytest.raises(UnusableDatabase, match="being restored"):
        async with open_database(live):
            pass
