"""The `wordcode` command's own options, and how it reads its settings."""

import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.hosting.settings import load_settings

PYPROJECT = Path(__file__).parents[1] / "pyproject.toml"


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "WORDCODE_DATABASE"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


def test_the_version_is_the_packages():
    version = tomllib.loads(PYPROJECT.read_text())["project"]["version"]
    result = CliRunner().invoke(app, ["--version"])
    assert (result.exit_code, result.output) == (0, f"wordcode {version}\n")


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (r'"C:\bots\new\x.db"', "double quotes"),
        (r'"D:\temp\x.db"', "double quotes"),
        ("~no-such-user/x.db", "home folder"),
    ],
)
def test_a_path_that_cannot_be_meant_is_refused_in_one_line(env_file, value, cause):
    env_file.write_text(f"WORDCODE_DATABASE={value}\n")
    result = CliRunner().invoke(app, ["run"])
    (line,) = result.output.splitlines()
    assert result.exit_code == 1 and "WORDCODE_DATABASE" in line and cause in line


@pytest.mark.parametrize("quote", ["", "'"])
def test_backslashes_are_kept_outside_double_quotes(env_file, quote):
    env_file.write_text(rf"WORDCODE_DATABASE={quote}C:\bots\new\x.db{quote}")
    assert str(load_settings().database).endswith(r"C:\bots\new\x.db")
