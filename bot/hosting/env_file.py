"""The token in `.env`: reading it, and saving it where only the file's owner can read it."""

import codecs
import os
import re
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

from dotenv import dotenv_values, set_key

from bot.hosting.settings import CannotStart
from bot.hosting.tokens import TOKEN, tidy_token

ENV_FILE = Path(".env")
_TOKEN_LINE = re.compile(rf"^[ \t]*(?P<export>export[ \t]+)?{TOKEN}\b", re.MULTILINE)
_PLACEHOLDER = "# wordcode setup is writing the next line.\n"


def saved_token(file: Path = ENV_FILE) -> str:
    """Return the file's token, or an empty string. As in the settings, a name has no case."""
    values = dotenv_values(file, encoding="utf-8-sig") if file.is_file() else {}
    return tidy_token({name.upper(): value for name, value in values.items()}.get(TOKEN) or "")


def others_can_read(file: Path = ENV_FILE) -> bool:
    # Windows has no such bits, and reports every file as readable by all.
    return os.name == "posix" and bool(file.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH))


def save_token(token: str, file: Path = ENV_FILE) -> None:
    """Replace the file in one step, so that a failure or Ctrl+C leaves the old one whole."""
    try:
        # A link to a file elsewhere stays a link.
        file = file.resolve()
        if file.exists() and not file.is_file():
            raise CannotStart(".env is not a file. Move it away, and run `wordcode setup` again.")
        # Nobody else can enter this folder, whatever files python-dotenv makes in it.
        with tempfile.TemporaryDirectory(prefix=".env-", dir=file.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            _write_draft(draft, file.read_bytes() if file.exists() else b"", token)
            _keep_owner(file, draft)
            draft.replace(file)
    except OSError as error:
        raise CannotStart(
            f".env cannot be written: {error.strerror}. Run this in a folder that you can write to."
        ) from None


def _write_draft(draft: Path, original: bytes, token: str) -> None:
    text = original.decode("utf-8-sig").replace("\r\n", "\n")
    is_exported = any(found["export"] for found in _TOKEN_LINE.finditer(text))
    # python-dotenv drops the blank lines above a line that it replaces. A comment shields them.
    draft.write_text(_TOKEN_LINE.sub(rf"{_PLACEHOLDER}\g<0>", text), encoding="utf-8")
    # `docker run --env-file` would take quotes for part of the token.
    set_key(draft, TOKEN, token, quote_mode="never", export=is_exported)
    text = draft.read_text(encoding="utf-8").replace(_PLACEHOLDER, "")
    with draft.open(
        "w",
        encoding="utf-8-sig" if original.startswith(codecs.BOM_UTF8) else "utf-8",
        newline="\r\n" if b"\r\n" in original else "\n",
    ) as out:
        out.write(text)
        out.flush()
        os.fsync(out.fileno())
    if saved_token(draft) != token:
        raise CannotStart(
            f"Another line of .env would hide {TOKEN}. Remove it, and run `wordcode setup` again."
        )


def _keep_owner(file: Path, draft: Path) -> None:
    """After `sudo wordcode setup`, the bot's own user must still be able to read the file."""
    if os.name == "posix" and file.exists():
        with suppress(PermissionError):
            os.chown(draft, file.stat().st_uid, file.stat().st_gid)
