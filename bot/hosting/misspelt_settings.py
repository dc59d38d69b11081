"""Noticing a setting whose name is mistyped, which would otherwise be ignored in silence."""

import os
import re
from difflib import get_close_matches

from dotenv import dotenv_values

from bot.hosting.env_file import ENV_FILE
from bot.hosting.settings import Settings

LIKENESS = 0.85
"""This allows a slip of a few letters, and passes over other programs' settings."""


def misspelt_settings() -> list[str]:
    """Return a sentence for each. No value is repeated, because it may be a secret."""
    known = [field.alias for field in Settings.model_fields.values() if field.alias]
    in_file = dotenv_values(ENV_FILE, encoding="utf-8-sig") if ENV_FILE.is_file() else {}
    given = {name.upper() for name in (*os.environ, *in_file) if re.fullmatch(r"[\w-]+", name)}
    return [
        f"{name} is not a setting, so it is ignored. Did you mean {meant}?"
        for name in sorted(given.difference(known))
        for meant in get_close_matches(name, known, n=1, cutoff=LIKENESS)
    ]
