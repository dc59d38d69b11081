"""Settings, from the environment or a `.env` file in the working directory."""

import re
from pathlib import Path

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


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
    database: Path = Field(default=Path("data/wordcode.db"), alias="WORDCODE_DATABASE")
    letter_tiles: bool = Field(default=True, alias="WORDCODE_LETTER_TILES")
    read_messages: bool | None = Field(default=None, alias="WORDCODE_READ_MESSAGES")
    """None means that the bot follows the Message Content switch in the developer portal."""
    metrics_port: int | None = Field(default=None, alias="WORDCODE_METRICS_PORT", ge=1, le=65535)
    metrics_host: str = Field(default="127.0.0.1", alias="WORDCODE_METRICS_HOST")

    @field_validator("*", mode="before")
    @classmethod
    def _strip_spaces(cls, value: object) -> object:
        return value.strip() if isinstance(value, str) else value

    @field_validator("database")
    @classmethod
    def _make_absolute(cls, path: Path) -> Path:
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


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise CannotStart(f"{problem['loc'][0]} is not valid. {problem['msg']}.") from None
    except (OSError, UnicodeError):
        raise CannotStart(".env cannot be read. It must be a file of UTF-8 text.") from None
