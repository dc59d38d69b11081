"""Tidying a pasted token, and saving it in `.env`."""

import stat

import pytest

from bot.hosting import env_file
from bot.hosting.settings import CannotStart
from bot.hosting.tokens import explain_refusal, require_token


@pytest.mark.parametrize(
    "pasted",
    [
        " a.b-c_d\r\n",
        "'a.b-c_d'",
        "“Bot a.b-c_d”",
        'bot  "a.b-c_d"',
        "export DISCORD_TOKEN='a.b-c_d'",
        "\x1b[200~a.b- c_d\u200b\x1b[201~",
    ],
)
def test_what_comes_along_with_a_paste_is_dropped(pasted):
    assert require_token(pasted) == "a.b-c_d"


def test_a_token_that_cannot_be_sent_is_refused_without_being_repeated():
    with pytest.raises(CannotStart, match="no token has") as refusal:
        require_token("sécret")
    assert "cret" not in str(refusal.value)


def test_a_public_key_is_named():
    assert "Public Key" in explain_refusal("0f" * 32)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("A=1", "A=1\nDISCORD_TOKEN=new\n"),
        ("# é\nA='1 2'\n\nDISCORD_TOKEN=\n\nB=$A\n", "# é\nA='1 2'\n\nDISCORD_TOKEN=new\n\nB=$A\n"),
        ("\ufeffDISCORD_TOKEN=old\r\nA=1\r\n", "\ufeffDISCORD_TOKEN=new\r\nA=1\r\n"),
        (
            "#DISCORD_TOKEN=x\nexport DISCORD_TOKEN=y\n",
            "#DISCORD_TOKEN=x\nexport DISCORD_TOKEN=new\n",
        ),
        ("not a setting\n", "not a setting\nDISCORD_TOKEN=new\n"),
    ],
)
def test_the_other_lines_are_kept_byte_for_byte(tmp_path, before, after):
    file = tmp_path / ".env"
    file.write_bytes(before.encode())
    env_file.save_token("new", file)
    assert file.read_bytes() == after.encode()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [file]


def test_the_token_is_never_in_a_file_that_others_can_read(tmp_path, monkeypatch):
    file, modes, set_key = tmp_path / ".env", [], env_file.set_key
    file.write_text("A=1\n")
    file.chmod(0o666)

    def watch(path, *arguments, **options):
        set_key(path, *arguments, **options)
        modes.extend(stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent))

    monkeypatch.setattr(env_file, "set_key", watch)
    env_file.save_token("new", file)
    assert modes == [0o600, 0o700]


def test_a_link_stays_a_link(tmp_path):
    (link := tmp_path / ".env").symlink_to(tmp_path / "elsewhere")
    env_file.save_token("new", link)
    assert link.is_symlink() and (tmp_path / "elsewhere").read_text() == "DISCORD_TOKEN=new\n"


def test_a_file_in_which_the_token_would_be_hidden_is_left_alone(tmp_path):
    (file := tmp_path / ".env").write_text("DISCORD_TOKEN=\ndiscord_token=old\n")
    with pytest.raises(CannotStart, match="would hide"):
        env_file.save_token("new", file)
    assert file.read_text() == "DISCORD_TOKEN=\ndiscord_token=old\n"


def test_a_folder_named_env_is_refused(tmp_path):
    with pytest.raises(CannotStart, match="not a file"):
        env_file.save_token("new", tmp_path)
