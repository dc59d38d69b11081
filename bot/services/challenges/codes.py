"""The codes by which a challenge is passed to a friend."""

import re
import secrets

from bot.game.typed import fold

# A code has no character that looks like another, and no vowel, so it cannot spell a word.
ALPHABET = "23456789bcdfghjkmnpqrstvwxz"
LENGTH = 12


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def find_code(text: str) -> str | None:
    """Return the code at the end of the text, such as `/accept code:7KQM-3XWD-9PRT`."""
    code = re.sub(r"[\W_]", "", fold(text))[-LENGTH:]
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None
