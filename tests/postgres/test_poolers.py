"""PgBouncer in front of the tests' own server."""

import asyncio
import os
import shutil
import socket
from contextlib import asynccontextmanager

import psycopg
import pytest

from bot.hosting.open_storage import open_storage
from bot.hosting.settings import CannotStart, Settings
from bot.storage.backends.postgres.schema import table_names
from tests.postgres.server import PASSWORD, USER


@asynccontextmanager
async def pooled(postgres, url, options):
    """Yield the settings for reaching the same database through a pooler."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "These tests need PgBouncer. Install `pgbouncer`."
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (postgres.folder / "users").write_text(f'"{USER}" "{PASSWORD}"\n')
    (postgres.folder / "pooler.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = md5\nauth_file = users\n{options}\n"
    )
    pooler = await asyncio.create_subprocess_exec(
        program,
        "pooler.ini",
        cwd=postgres.folder,
        stderr=asyncio.subprocess.PIPE,
        **postgres.as_user,
    )
    try:
        while b"process up" not in (line := await pooler.stderr.readline()):
            assert line, "PgBouncer did not start."
        yield Settings(WORDCODE_DATABASE=url.replace(f":{postgres.port}/", f":{port}/"))
    finally:
        pooler.kill()
        await pooler.communicate()


@pytest.mark.parametrize(
    "options",
    [
        "pool_mode = transaction",
        "pool_mode = transaction\ndefault_pool_size = 1",
        "pool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 3",
        "pool_mode = statement",
    ],
)
async def test_a_pooler_that_shares_connections_is_refused(postgres, options):
    url = postgres.new_database()
    async with pooled(postgres, url, options) as settings:
        with pytest.raises(CannotStart, match="pooler in transaction mode"):
            async with open_storage(settings):
                pass
    with psycopg.connect(url) as db:
        assert table_names(db) == set()


async def test_a_pooler_in_session_mode_works(postgres):
    async with (
        pooled(postgres, postgres.new_database(), "pool_mode = session") as settings,
        open_storage(settings) as (database, coordinator),
    ):
        assert await database.write(lambda db: db.execute("SELECT 1").fetchone()) == (1,)
        assert coordinator.is_leader
