"""The signed links that take a player from Discord to the page.

A link is not stored when it is made, so drawing a board with one costs no write.
"""

import hashlib
import hmac
import json
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.services.context import Actor, Place, Transaction
from bot.storage.queries import web_sessions

LINK_LASTS = 15 * 60


@dataclass(frozen=True)
class Signer:
    """Signs values for a browser to hand back. The browser can read them, but not change them."""

    key: bytes = field(repr=False)

    def sign(self, purpose: str, *values: object) -> str:
        payload = _encode(json.dumps(values, separators=(",", ":")).encode())
        return f"{payload}.{self._signature(purpose, payload)}"

    def read(self, purpose: str, text: str) -> list[Any] | None:
        """Return the values, or None unless this key signed them for this purpose."""
        payload, _, signature = text.partition(".")
        if text.isascii() and hmac.compare_digest(signature, self._signature(purpose, payload)):
            return list(json.loads(urlsafe_b64decode(payload + "==")))
        return None

    def _signature(self, purpose: str, payload: str) -> str:
        return _encode(hmac.digest(self.key, f"{purpose}:{payload}".encode(), "sha256")[:24])


class Link(NamedTuple):
    player_id: int
    place: Place
    game_id: int | None
    made_at: float
    nonce: str

    @property
    def hash(self) -> bytes:
        return hashlib.sha256(self.nonce.encode()).digest()


def load_signer(tx: Transaction, token: str) -> Signer:
    """The bot's token is part of the key, so that a copy of the database signs nobody in."""
    return Signer(hmac.digest(web_sessions.signing_key(tx.db), f"page:{token}".encode(), "sha256"))


def make_link(signer: Signer, actor: Actor, game_id: int | None, now: float) -> str:
    """Return the link's secret."""
    return signer.sign("link", actor.id, actor.place, game_id, now, secrets.token_urlsafe(9))


def offer_link(tx: Transaction, actor: Actor, signer: Signer) -> str:
    """Run this as a write, which stores a newcomer so that the link has someone to sign in."""
    return make_link(signer, actor, None, tx.now)


def read_link(signer: Signer, secret: str) -> Link | None:
    if (values := signer.read("link", secret)) is None:
        return None
    player_id, place, game_id, made_at, nonce = values
    return Link(player_id, Place(*place), game_id, made_at, nonce)


def _encode(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
