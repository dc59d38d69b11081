"""How much each visitor may ask for, and how much all of them may. docs/web.md has the table.

Discord's players and guests draw on separate allowances, so guests cannot use up a player's. The
counts are kept in memory, by each process.
"""

import asyncio
import ipaddress
import time
from dataclasses import dataclass

from aiohttp import web
from cachetools import LRUCache

from bot.game.errors import Refusal
from bot.web.cookies import session_of
from bot.web.site import site_of

MAX_BODY = 8192
MAX_FRAME = 256
BODY_SECONDS = 10
GUESTS_AT_DATABASE = 1
"""Guests queue for their turns at the database, so a player waits behind no more than this."""
PAGES_AT_DATABASE = 2
"""Open pages queue too, so that a guess need not wait while a thousand of them read a new round."""


@dataclass(frozen=True, eq=False)
class Limit:
    """So many in so many seconds. What is spent comes back evenly over that time."""

    seconds: int
    each: int
    """For one player or one guest."""
    all_guests: int
    all_players: int
    by_address: bool = False
    """Whether guests are counted by their address, even once they are signed in."""
    strangers: int | None = None
    """For the visitors at one address who are not signed in, if that is more than `each`."""

    def most_for(self, caller: "Caller") -> int:
        return self.strangers if self.strangers and caller.player_id is None else self.each


# A school has one address, and each pupil makes up to four requests before they are signed in.
REQUESTS = Limit(10, each=100, all_guests=1000, all_players=10_000, strangers=300)
NEW_GUESTS = Limit(3600, each=150, all_guests=600, all_players=600, by_address=True)
NEW_GAMES = Limit(600, each=120, all_guests=3000, all_players=30_000)
SOLVER = Limit(60, each=30, all_guests=120, all_players=1200, by_address=True)
EXPORTS = Limit(60, each=5, all_guests=30, all_players=30, by_address=True)
MEMBERSHIP_CHECKS = Limit(60, each=10, all_guests=1, all_players=600)
# Discord bans an address that has 10,000 calls refused in ten minutes. This allows 3,000.
ACTIVITY_SIGN_INS = Limit(60, each=60, all_guests=300, all_players=300, by_address=True)

SOCKETS_EACH = 8
SOCKETS_OF_AN_ADDRESSES_GUESTS = 200
SOCKETS_OF_ALL_GUESTS, SOCKETS_OF_ALL_PLAYERS = 1000, 10_000


class TooFast(Refusal):
    def __init__(self) -> None:
        super().__init__("That is more than I can take just now. Wait a moment, and try again.")


@dataclass(frozen=True)
class Caller:
    """Who a request is counted against."""

    address: str
    player_id: int | None

    @property
    def is_player(self) -> bool:
        """Whether this is a Discord player. A guest's id is negative."""
        return self.player_id is not None and self.player_id > 0


class Limiter:
    def __init__(self) -> None:
        self.guests_turn = asyncio.Semaphore(GUESTS_AT_DATABASE)
        self.pages_turn = asyncio.Semaphore(PAGES_AT_DATABASE)
        self._repaid_at: LRUCache[tuple[Limit, object], float] = LRUCache(100_000)
        """When each allowance will be whole again."""

    def allows(self, limit: Limit, caller: Caller) -> bool:
        """Count one use, unless it would go over the limit."""
        if caller.is_player:
            shares = {caller.player_id: limit.each, "players": limit.all_players}
        else:
            one = caller.address if limit.by_address else caller.player_id or caller.address
            shares = {one: limit.most_for(caller), "guests": limit.all_guests}
        now = time.monotonic()
        owed = {
            (limit, who): max(self._repaid_at.get((limit, who), now) - now, 0)
            + limit.seconds / most
            for who, most in shares.items()
        }
        # The margin is for rounding, which could otherwise refuse the last use that is allowed.
        if max(owed.values()) > limit.seconds + 1e-6:
            return False
        self._repaid_at.update({key: now + seconds for key, seconds in owed.items()})
        return True

    def take(self, limit: Limit, caller: Caller) -> None:
        """Count one use, or raise `TooFast`."""
        if not self.allows(limit, caller):
            raise TooFast


LIMITER = web.AppKey("limiter", Limiter)


def take(request: web.Request, limit: Limit) -> None:
    """Count one use against whoever made the request, or raise `TooFast`."""
    request.app[LIMITER].take(limit, caller_of(request))


def socket_shares(caller: Caller) -> dict[object, int]:
    """Return each count that the caller's socket adds to, with the most that it may reach."""
    if caller.is_player:
        return {caller.player_id: SOCKETS_EACH, "players": SOCKETS_OF_ALL_PLAYERS}
    return {
        caller.player_id or f"big screens at {caller.address}": SOCKETS_EACH,
        caller.address: SOCKETS_OF_AN_ADDRESSES_GUESTS,
        "guests": SOCKETS_OF_ALL_GUESTS,
    }


def caller_of(request: web.Request) -> Caller:
    session = session_of(request)
    return Caller(address_of(request), session.player_id if session else None)


def address_of(request: web.Request) -> str:
    """Each proxy appends the address that it saw. Whatever comes before those may be forged."""
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    hops = [*filter(None, map(str.strip, forwarded)), request.remote or ""]
    try:
        address = ipaddress.ip_address(hops[-1 - site_of(request).proxies])
    except (IndexError, ValueError):
        return f"via {request.remote}"
    if address.version == 4:
        return str(address)
    # One household or machine usually has a whole /64 to choose from.
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
