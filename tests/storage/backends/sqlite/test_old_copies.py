"""The backup before an upgrade, and the drafts that a killed command leaves."""

import errno
import logging
import os
import shutil
import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from bot.hosting.old_copies import remove_old_copies
from bot.hosting.open_storage import open_storage
from bot.hosting.settings import CannotStart, Settings
from bot.services.clock import Clock
from bot.storage.backends.sqlite.backup import back_up, migrated_copy
from bot.storage.backends.sqlite.drafts import draft_beside
from bot.storage.backends.sqlite.schema import migrations
from tests.storage.audit import connect, dump, query


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "wordcode.db"
    with connect(path) as db:
        db.executescript("PRAGMA journal_mode = WAL;" + "".join(migrations()[:7]))
        db.execute("INSERT INTO players (id, name) VALUES (1, 'Ann')")
    return path


async def start(path):
    async with open_storage(Settings(WORDCODE_DATABASE=path)):
        return list(path.parent.glob("*backup"))


def clock_in(days, *, true_days):
    now = datetime.now(UTC)
    clock = Clock(lambda: now + timedelta(days=days))
    if true_days is not None:
        clock.note_true_time(now + timedelta(days=true_days))
    return clock


async def test_an_upgrade_is_backed_up_first_and_says_where(old, caplog):
    caplog.set_level(logging.INFO)
    before = dump(old)
    (backup,) = await start(old)
    assert str(backup) in caplog.text and dump(backup) == before
    assert backup.stat().st_mode & 0o077 == 0
    assert query(old, "PRAGMA user_version") == [(len(migrations()),)]
    assert await start(old) == [backup] and dump(backup) == before


async def test_a_new_database_is_not_backed_up(tmp_path):
    assert await start(tmp_path / "new.db") == []


@pytest.mark.parametrize(
    ("days", "true_days", "kept"), [(6, 6, True), (8, 8, False), (365, 0, True), (365, None, True)]
)
async def test_the_backup_is_removed_after_a_true_week(old, days, true_days, kept):
    (backup,) = await start(old)
    remove_old_copies(old, clock_in(days, true_days=true_days))
    assert backup.exists() == kept and old.exists()


async def test_a_backup_dated_next_year_is_kept_for_only_a_week(old):
    (backup,) = await start(old)
    next_year = backup.stat().st_mtime + 365 * 86400
    os.utime(backup, (next_year, next_year))
    for days in (0, 8):
        remove_old_copies(old, clock_in(days, true_days=days))
    assert not backup.exists()


@pytest.mark.parametrize("full", ["beforehand", "half-way"])
async def test_a_full_disk_stops_the_upgrade_and_loses_nothing(old, monkeypatch, full):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = dump(old)
    if full == "beforehand":
        usage = shutil.disk_usage(old.parent)._replace(free=old.stat().st_size + 1)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    else:
        monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(CannotStart, match=r"not upgraded.*space"):
        await start(old)
    assert dump(old) == before
    assert not [*old.parent.glob("*backup*"), *old.parent.glob(".*")]


KILLED_BACKUP = """
import os, pathlib, signal, sys
from bot.storage.backends.sqlite.backup import back_up
os.fsync = lambda _: signal.raise_signal(signal.SIGKILL)
back_up(*map(pathlib.Path, sys.argv[1:]))"""


@pytest.mark.parametrize("by", ["the next backup", "the bot"])
def test_a_killed_backups_draft_is_removed(old, by):
    killed = subprocess.run([sys.executable, "-c", KILLED_BACKUP, old, old.with_name("mon.db")])
    assert killed.returncode == -signal.SIGKILL and list(old.parent.glob(".*.partial"))
    if by == "the bot":
        remove_old_copies(old, Clock())
    else:
        back_up(old, old.with_name("tue.db"))
    assert not list(old.parent.glob(".*"))


def test_only_abandoned_drafts_of_ours_are_removed(old):
    released, foreign = (old.with_name(f".{name}.k3_x9abc.partial") for name in (old.name, "film"))
    with draft_beside(old) as in_use:
        released.touch()
        foreign.touch()
        remove_old_copies(old, Clock())
        assert [each.exists() for each in (in_use, foreign, released)] == [True, True, False]


def test_the_copy_for_postgres_has_no_file_to_leave_behind(old):
    with migrated_copy(old) as copy:
        assert not [each for each in old.parent.glob(".*") if each.stat().st_size]
        assert copy.execute("SELECT name FROM players").fetchall() == [("Ann",)]
