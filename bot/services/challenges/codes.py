"""The codes by which a challenge is passed to a friend, and the invitations for guests."""

import re
import secrets

from bot.game.typed import fold

# A code has no character that looks like another, and no vowel, so it cannot spell a word.
ALPHABET = "23456789bcdfghjkmnpqrstvwxz"
LENGTH = 12


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def new_invitation() -> str:
    """An invitation owes nothing to the code, which a card may show to anyone."""
    return secrets.token_hex(16)


def is_invitation(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{32}", text) is not None


def find_code(text: str) -> str | None:
    """Return the code at the end of the text, such as `/accept code:7KQM-3XWD-9PRT`."""
    code = re.sub(r"[\W_]", "", fold(text))[-LENGTH:]
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None
