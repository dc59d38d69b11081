"""Settings, from the environment or a `.env` file in the working directory."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.storage.coordination import Shards

MAX_SHARDS = 4096
MAX_PROXIES = 10
MAX_WEB_URL = 200
"""A link button's address may have 512 characters, and a signed link takes most of the rest."""


class CannotStart(Exception):
    """The bot cannot start. The message is one line that names the setting to correct."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(default=None, alias="DISCORD_TOKEN")
    database: Path | SecretStr = Field(default=Path("data/wordcode.db"), alias="WORDCODE_DATABASE")
    """A SQLite file, or a PostgreSQL URL. The URL is a secret, because it may hold a password."""
    shard_count: int | None = Field(default=None, alias="WORDCODE_SHARD_COUNT", ge=1, le=MAX_SHARDS)
    shard_ids: str | None = Field(default=None, alias="WORDCODE_SHARDS")
    letter_tiles: bool = Field(default=True, alias="WORDCODE_LETTER_TILES")
    read_messages: bool | None = Field(default=None, alias="WORDCODE_READ_MESSAGES")
    """None means that the bot follows the Message Content switch in the developer portal."""
    servers: Annotated[frozenset[int] | None, NoDecode] = Field(
        default=None, alias="WORDCODE_SERVERS"
    )
    """The only servers that the bot serves, or None for all."""
    metrics_port: int | None = Field(default=None, alias="WORDCODE_METRICS_PORT", ge=1, le=65535)
    metrics_host: str = Field(default="127.0.0.1", alias="WORDCODE_METRICS_HOST")
    web_url: str | None = Field(default=None, alias="WORDCODE_WEB_URL")
    """The page's public address, with no slash at its end. Without it, `run` serves no page."""
    web_port: int = Field(default=8080, alias="WORDCODE_WEB_PORT", ge=1, le=65535)
    web_host: str = Field(default="127.0.0.1", alias="WORDCODE_WEB_HOST", min_length=1)
    web_open: bool | None = Field(default=None, alias="WORDCODE_WEB_OPEN")
    """None means that `wordcode web` is open to any guest, and `wordcode run` is not."""
    web_proxies: int = Field(default=0, alias="WORDCODE_WEB_PROXIES", ge=0, le=MAX_PROXIES)
    client_secret: SecretStr | None = Field(default=None, alias="DISCORD_CLIENT_SECRET")
    """With this and `web_url`, the page can sign players in as an Activity."""

    @field_validator("*", mode="before")
    @classmethod
    def _strip_spaces(cls, value: object) -> object:
        return value.strip() if isinstance(value, str) else value

    @field_validator("database", mode="plain")
    @classmethod
    def _read_database(cls, value: Path | str) -> Path | SecretStr:
        text = str(value).strip()
        if "://" in text or looks_like_postgres(text):
            return postgres_url(text, "WORDCODE_DATABASE")
        path = Path(text)
        if re.search(r"[\x00-\x1f]", str(path)):
            raise CannotStart(
                "WORDCODE_DATABASE holds a control character. In .env, double quotes turn \\n into "
                "a line break and \\b into a backspace. Use single quotes, or none."
            )
        try:
            return path.expanduser().absolute()
        except RuntimeError:
            raise CannotStart(
                "WORDCODE_DATABASE starts with a home folder that cannot be found. "
                "Give the full path."
            ) from None

    @field_validator("servers", mode="plain")
    @classmethod
    def _read_servers(cls, value: str | None) -> frozenset[int] | None:
        return _read_server_ids(value) if value and value.strip() else None

    @field_validator("web_url", mode="plain")
    @classmethod
    def _read_web_url(cls, value: str | None) -> str | None:
        return _read_origin(value.strip()) if value and value.strip() else None

    def shards(self) -> Shards:
        if self.shard_ids is None:
            return Shards(self.shard_count)
        if self.shard_count is None:
            raise CannotStart(
                "WORDCODE_SHARDS needs WORDCODE_SHARD_COUNT, the total of all shards."
            )
        ids = _read_shard_ids(self.shard_ids, self.shard_count)
        if len(ids) == self.shard_count:
            return Shards(self.shard_count)
        if isinstance(self.database, Path):
            raise CannotStart(
                "WORDCODE_SHARDS leaves some shards to another process, which SQLite does not "
                "allow. Unset it, or make WORDCODE_DATABASE a postgresql:// URL."
            )
        return Shards(self.shard_count, ids)


def looks_like_postgres(text: str) -> bool:
    """Such text may hold a password, so it is never taken for a file's name, or repeated."""
    if re.search(r"^\W?(jdbc:)?postgres(ql)?[:+]|(password|\bpwd|\bdbname) ?=", text, re.I):
        return True
    is_plainly_a_path = re.match(r"[a-z]:[\\/]|\.\.?[\\/]|~|/[^/]", text, re.I)
    return not is_plainly_a_path and "@" in text.partition(":")[2]


def postgres_url(text: str, source: str) -> SecretStr:
    """`source` names where the URL was given. No error repeats the URL itself."""
    scheme, _, rest = text.strip().partition("://")
    if scheme.lower() not in ("postgresql", "postgres"):
        raise CannotStart(f"{source} is not a URL that starts with postgresql://.")
    if find_spec("psycopg") is None:
        raise CannotStart('PostgreSQL needs the postgres extra: pip install ".[postgres]".')
    return SecretStr(f"postgresql://{rest}")


def _read_origin(text: str) -> str:
    """Write the address as a browser writes its origin. No error repeats it."""
    try:
        url = HttpUrl(text)
    except ValidationError:
        url = None
    if url is None or not re.fullmatch(r"[a-z0-9_.-]+|\[[0-9a-f:]+\]", url.host or ""):
        raise CannotStart(
            "WORDCODE_WEB_URL is not a web address. Write it like https://words.example.org."
        )
    if url.username or url.password or url.path != "/" or url.query or url.fragment:
        raise CannotStart(
            "WORDCODE_WEB_URL may hold only a host and a port, like https://words.example.org. "
            "The page cannot be served under a path."
        )
    if url.host in ("0.0.0.0", "[::]") or url.port == 0:
        raise CannotStart(
            "WORDCODE_WEB_URL must be an address that players can open. "
            "Where the page listens goes in WORDCODE_WEB_HOST and WORDCODE_WEB_PORT."
        )
    origin = str(url).rstrip("/?#")
    if len(origin) > MAX_WEB_URL:
        raise CannotStart(f"WORDCODE_WEB_URL may have at most {MAX_WEB_URL} characters.")
    return origin


def _read_server_ids(text: str) -> frozenset[int]:
    """The error does not repeat a bad entry, which might be a token pasted on the wrong line."""
    entries = re.findall(r"""[^\s,;，、\[\]"']+""", text) or [""]
    for position, entry in enumerate(entries, start=1):
        if not (re.fullmatch(r"[0-9]{1,19}", entry) and 0 < int(entry) < 2**63):
            raise CannotStart(
                f"Entry {position} of WORDCODE_SERVERS is not a server's id. Give the numbers from "
                "Copy Server ID in Discord, with commas or spaces between them."
            )
    return frozenset(map(int, entries))


def _read_shard_ids(text: str, count: int) -> tuple[int, ...]:
    ids: set[int] = set()
    tidy = re.sub(r" ?[-–] ?", "-", " ".join(text.split()))
    for part in re.findall(r"[^,; ]+", tidy) or [""]:
        found = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
        if found is None or (first := int(found[1])) > (last := int(found[2] or first)):
            raise CannotStart("WORDCODE_SHARDS cannot be read. Write it like 0-3, 4,5 or 2.")
        if last >= count:
            raise CannotStart(
                f"WORDCODE_SHARDS names shard {last}, but with WORDCODE_SHARD_COUNT={count} "
                f"the shards run from 0 to {count - 1}."
            )
        ids.update(range(first, last + 1))
    return tuple(sorted(ids))


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise CannotStart(f"{problem['loc'][0]} is not valid. {problem['msg']}.") from None
    except (OSError, UnicodeError):
        raise CannotStart(".env cannot be read. It must be a file of UTF-8 text.") from None
