"""Signing a browser in to the page, and out again."""

import hashlib
import secrets
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.days import DAY, HOUR
from bot.game.errors import Refusal
from bot.model.events import SignedOut
from bot.model.players import Person, is_guest
from bot.services.accounts.web_links import LINK_LASTS, Link
from bot.services.context import Actor, Place, Transaction
from bot.storage.queries import guests, players, privacy, tombstones, web_sessions

SESSION_LASTS = 30 * DAY
ACTIVITY_SESSION_LASTS = 12 * HOUR
"""The Activity signs in afresh at each launch."""
MAX_BROWSERS = 10
"""Signing in one more browser than this signs out the player's oldest."""


class Session(NamedTuple):
    """What a browser's cookie holds, or the Activity's bearer token."""

    player_id: int
    secret: str
    place: Place = Place()
    """Where the last link that this browser followed came from."""
    instance: str | None = None
    """The instance of the Activity in which Discord said that this player was."""

    @property
    def hash(self) -> bytes:
        return hashlib.sha256(self.secret.encode()).digest()


@dataclass(frozen=True)
class SignedIn:
    person: Person
    locale: str | None
    expires_at: float


class NotSignedIn(Refusal):
    def __init__(self) -> None:
        super().__init__("You are not signed in. Open a new link to this page.")


class DeadLink(Refusal):
    def __init__(self) -> None:
        super().__init__("That link has expired, or was already used in another browser.")


class SomeoneElseSignedIn(Refusal):
    def __init__(self, current: str, new: str) -> None:
        super().__init__(
            "{current} is signed in here, but this link is for {new}.", current=current, new=new
        )
        self.current, self.new = current, new


def find(tx: Transaction, session: Session, server_id: int | None = None) -> SignedIn | None:
    """Return who is signed in, with their nickname in this server."""
    expires_at = web_sessions.expiry(tx.db, session.hash, session.player_id)
    if expires_at is None or expires_at <= tx.now:
        return None
    person = _person(tx, session.player_id, server_id)
    return person and SignedIn(person, players.locale(tx.db, person.id) or None, expires_at)


def check(tx: Transaction, session: Session) -> None:
    if web_sessions.expiry(tx.db, session.hash, session.player_id) is None:
        raise NotSignedIn


def follow_link(tx: Transaction, link: Link, current: Session | None, *, replace: bool) -> Session:
    """A refusal rolls the transaction back, so it leaves the link unused."""
    signed_in = find(tx, current) if current else None
    is_fresh = _is_recent(tx, link) and web_sessions.claim_link(
        tx.db, link.hash, link.made_at + LINK_LASTS
    )
    if current and signed_in and current.player_id == link.player_id:
        if is_fresh:
            renew(tx, current)
        return current._replace(place=link.place)
    person = _person(tx, link.player_id, None)
    if not is_fresh or person is None:
        raise DeadLink
    if current and signed_in:
        if not replace:
            raise SomeoneElseSignedIn(signed_in.person.name, person.name)
        end(tx, current)
    return start(tx, person)._replace(place=link.place)


def enter_activity(tx: Transaction, actor: Actor, instance: str) -> Session:
    """Discord has said who this is, and that they are in this instance and place."""
    if _person(tx, actor.id, None) is None:
        raise Refusal("Your data is still being deleted. Try again in a minute.")
    place = actor.place
    # Discord's answer does not tell the bot's own DM from any other private channel.
    if place.channel_id and place.channel_id == players.dm_channel_id(tx.db, actor.id):
        place = Place(place.channel_id, dm=True)
    return start(tx, actor.person, instance)._replace(place=place)


def start(tx: Transaction, person: Person, instance: str | None = None) -> Session:
    players.save_person(tx.db, person, None)
    if person.is_guest:
        guests.record_visit(tx.db, person.id, tx.now)
    if web_sessions.keep_newest(tx.db, person.id, MAX_BROWSERS - 1):
        tx.record(SignedOut(person.id))
    session = Session(person.id, secrets.token_urlsafe(24), instance=instance)
    lasts = SESSION_LASTS if instance is None else ACTIVITY_SESSION_LASTS
    web_sessions.add(tx.db, session.hash, person.id, tx.now, tx.now + lasts, instance)
    return session


def renew(tx: Transaction, session: Session) -> None:
    if is_guest(session.player_id):
        guests.record_visit(tx.db, session.player_id, tx.now)
    web_sessions.extend(tx.db, session.hash, tx.now + SESSION_LASTS)


def end(tx: Transaction, session: Session) -> None:
    web_sessions.remove(tx.db, session.hash)
    tx.record(SignedOut(session.player_id))


def _person(tx: Transaction, player_id: int, server_id: int | None) -> Person | None:
    """A player whose data is being deleted is already gone."""
    if player_id in privacy.pending_deletions(tx.db):
        return None
    return players.find(tx.db, player_id, server_id)


def _is_recent(tx: Transaction, link: Link) -> bool:
    """A link dies with its player's data, even if they have since played again."""
    deleted_at = tombstones.deletion_time(tx.db, link.player_id)
    return tx.is_recent(link.made_at, LINK_LASTS) and link.made_at >= (deleted_at or 0)
