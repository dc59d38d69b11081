"""Every PostgreSQL format that was ever released still opens, and its games go on."""

import subprocess
from contextlib import closing

import psycopg
import pytest

from tests.postgres.store import PostgresStore
from tests.storage.dump_format import POSTGRES_FORMATS, RELEASED
from tests.storage.dumped_games import play_on

DUMPS = sorted(POSTGRES_FORMATS.glob("*.sql"))


@pytest.fixture(params=DUMPS, ids=lambda each: each.stem)
def old(request, postgres):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as db:
        db.execute(request.param.read_bytes())
    with closing(PostgresStore(url)) as store:
        yield store


def test_there_is_a_dump_of_the_newest_released_format():
    assert POSTGRES_FORMATS / f"v{RELEASED}.sql" in DUMPS


async def test_an_old_database_is_played_on(old):
    await play_on(old)


async def test_an_old_database_ends_up_laid_out_like_a_new_one(old, store, postgres):
    """This fails if someone edits a released migration instead of adding a new one."""

    def layout(url):
        command = [postgres.programs / "pg_dump", "--schema-only", "--no-owner", url]
        lines = subprocess.check_output(command, encoding="utf-8").splitlines()
        return [line for line in lines if line.strip() and not line.startswith(("--", "\\"))]

    async with old.open():
        assert layout(old.url) == layout(store.url)
