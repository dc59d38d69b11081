"""Each mistake in the URL gets one line, and that line never holds any of the password."""

import asyncio

import psycopg
import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.hosting import open_storage
from bot.storage.backends.postgres.connecting import connect
from bot.storage.errors import UnusableDatabase
from tests.postgres.server import PASSWORD, USER, PostgresServer


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("sesame@127.0.0.1:{port}/postgres", "refused the user name or the password"),
        ("sesame%zz@127.0.0.1:{port}/postgres", "write @ as %40"),
        ("open@sesame@127.0.0.1:{port}/postgres", "write @ as %40"),
        ("open/sesame@127.0.0.1:{port}/postgres", "write @ as %40"),
        ("sesame@127.0.0.1:{port}/postgres?sesame=1", "not one of PostgreSQL's"),
        ("open/x?sesame=1@127.0.0.1:{port}/postgres", "write @ as %40"),
        ("sesame@127.0.0.1:{port}/postgres?pgbouncer=true", "no option pgbouncer=true"),
        ("sesame@127.0.0.1:{port}/postgres?sslmode=require", "SSL"),
        ("sesame@127.0.0.1:{port}/postgres?sslmode=required", "an option after the ?"),
        ("sesame@127.0.0.1:{closed}/postgres", "cannot be reached"),
    ],
)
def test_a_wrong_url_is_explained(postgres, tmp_path, monkeypatch, caplog, rest, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(open_storage, "WAITS_FOR_POSTGRES", (0,))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    rest = rest.format(port=postgres.port, closed=PostgresServer().port)
    settings = {"DISCORD_TOKEN": "token", "WORDCODE_DATABASE": f"postgresql://{USER}:{rest}"}
    result = CliRunner().invoke(app, ["run"], env=settings, catch_exceptions=False)
    line = result.output.splitlines()[-1]
    assert result.exit_code == 1 and "WORDCODE_DATABASE" in line and cause in line
    assert "sesame" not in result.output + caplog.text


@pytest.mark.parametrize(
    ("arguments", "setting"),
    [
        (["backup", "copy.db"], "postgresql:/ann:sesame@127.0.0.1/games"),
        (["backup", "copy.db"], "host=127.0.0.1 password=sesame dbname=games"),
        (["backup", "postgresql://ann:sesame@127.0.0.1/games"], "wordcode.db"),
        (["restore", "postgresql://ann:sesame@127.0.0.1/games"], "wordcode.db"),
    ],
)
def test_a_mistyped_or_misplaced_url_is_not_taken_for_a_file(
    tmp_path, monkeypatch, arguments, setting
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    result = CliRunner().invoke(app, arguments, env={"WORDCODE_DATABASE": setting})
    assert result.exit_code == 1 and "URL" in result.output and "sesame" not in result.output


def test_tables_that_another_user_restored_are_not_called_an_outage(
    postgres, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(open_storage, "WAITS_FOR_POSTGRES", ())
    monkeypatch.setattr("signal.signal", lambda *_: None)
    url = postgres.new_database(empty=False)
    with psycopg.connect(url, autocommit=True) as db:
        db.execute(f"CREATE USER not_the_owner PASSWORD '{PASSWORD}'")
    url = url.replace(f"//{USER}:", "//not_the_owner:")
    settings = {"DISCORD_TOKEN": "token", "WORDCODE_DATABASE": url}
    result = CliRunner().invoke(app, ["run"], env=settings, catch_exceptions=False)
    assert result.exit_code == 1 and "belong to another user" in result.output


async def test_a_missing_root_certificate_is_named(tmp_path, monkeypatch):
    async def agree_to_ssl(reader, writer):
        await reader.readexactly(8)
        writer.write(b"S")
        await reader.read()
        writer.close()

    monkeypatch.setenv("HOME", str(tmp_path))
    async with await asyncio.start_server(agree_to_ssl, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        url = f"postgresql://ann@127.0.0.1:{port}/games?sslmode=verify-full&gssencmode=disable"
        with pytest.raises(UnusableDatabase, match="needs a root certificate"):
            await asyncio.to_thread(connect, url)
