"""Finding the shipped languages. Each is a folder with a `language.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from bot.game.language import ENGLISH, Language


@cache
def language_codes() -> tuple[str, ...]:
    """Return the code of every language, with English first."""
    folders = files("wordlists").iterdir()
    found = sorted(each.name for each in folders if (each / "language.toml").is_file())
    return (ENGLISH.code, *found)


@cache
def language(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    text = (files("wordlists") / code / "language.toml").read_text(encoding="utf-8")
    return Language(code, **{name: _frozen(value) for name, value in tomllib.loads(text).items()})


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return tuple(value.items())
    return tuple(value) if isinstance(value, list) else value
