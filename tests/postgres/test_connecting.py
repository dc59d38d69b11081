"""Each mistake in the URL gets one line, and that line never holds any of the password."""

import pytest
from typer.testing import CliRunner

from bot import open_storage
from bot.cli import app
from tests.postgres.server import USER, PostgresServer


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("sesame@127.0.0.1:{port}/postgres", "refused the user name or the password"),
        ("sesame%zz@127.0.0.1:{port}/postgres", "write @ as %40"),
        ("open@sesame@127.0.0.1:{port}/postgres", "write @ as %40"),
        ("open/sesame@127.0.0.1:{port}/postgres", "write @ as %40"),
        ("sesame@127.0.0.1:{port}/postgres?sesame=1", "cannot be read"),
        ("sesame@127.0.0.1:{port}/postgres?sslmode=require", "SSL"),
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
