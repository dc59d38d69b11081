"""A real PostgreSQL server in a temporary folder, listening on loopback alone."""

import itertools
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

from bot.storage.backends.postgres.schema import migrate
from tests.folders import folder_in_memory

USER, PASSWORD = "wordcode", "hunter2-never-shown"


def find_programs():
    """Look on the PATH, where conda puts them, and then in Debian's folders."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    if not found:
        raise RuntimeError("These tests need PostgreSQL 15 or later. Install `postgresql`.")
    return Path(found).resolve().parent


class PostgresServer:
    """`with` starts the server, and removes it at the end. Tests need no `durable` commits."""

    def __init__(self, *, durable=False):
        self.programs, self.durable = find_programs(), durable
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        nobody = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        self.as_user = {"user": nobody.pw_uid, "group": nobody.pw_gid} if nobody else {}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def __enter__(self):
        parent = None if self.durable else folder_in_memory()
        self.folder = Path(tempfile.mkdtemp(prefix="wordcode-postgres-", dir=parent))
        password = self.folder / "password"
        password.write_text(PASSWORD)
        if self.as_user:
            shutil.chown(self.folder, **self.as_user)
        self._run(
            *("initdb", "--no-sync", "--encoding=UTF8", "--locale=C", "--auth=md5"),
            *(f"--username={USER}", f"--pwfile={password}"),
        )
        self.start()
        self._administer("CREATE DATABASE migrated")
        with psycopg.connect(self.url("migrated"), autocommit=True) as db:
            migrate(db)
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        options = (
            f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= "
            f"-c fsync={self.durable} -c full_page_writes={self.durable}"
        )
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def stop(self, mode="fast"):
        """The mode `immediate` is a crash, from which the next start must recover."""
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def url(self, name, port=None):
        return f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{port or self.port}/{name}"

    def new_database(self, *, empty=True):
        """Return the URL of a new database. One that is not `empty` has its tables already."""
        name = f"test_{next(self._numbers)}"
        template = "template0" if empty else "migrated"
        self._administer(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
        return self.url(name)

    def drop_database(self, url):
        self._administer(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _administer(self, sql):
        with psycopg.connect(self.url("postgres"), autocommit=True) as db:
            db.execute(sql)

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self.programs / program, "--pgdata=data", *arguments],
            cwd=self.folder,
            capture_output=True,
            text=True,
            **self.as_user,
        )
        assert done.returncode == 0, done.stdout + done.stderr
