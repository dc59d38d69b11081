"""Who is asking: the page's counterpart of the chat's `Request`."""

import hashlib
import secrets
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

from aiohttp import web

from bot.locales.translation import current_locale, match_locale
from bot.model.players import Person
from bot.services.accounts import web_sessions
from bot.services.accounts.web_sessions import NotSignedIn, Session
from bot.services.context import Actor, Transaction
from bot.services.runner import PlayerUseCase, Services
from bot.web import limits
from bot.web.cookies import NEW_SESSION, session_of
from bot.web.memberships import MEMBERSHIPS
from bot.web.site import SITE, site_of

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Visitor:
    actor: Actor
    """It has the link's server and channel, if Discord still allows them, and no special powers."""
    locale: str
    session: Session
    server_name: str | None
    can_post: bool
    """Whether Discord last said that they may send messages in the link's channel."""
    expires_at: float
    services: Services
    turn: AbstractAsyncContextManager[object]

    @property
    def is_guest(self) -> bool:
        return self.actor.id < 0

    async def read(self, use_case: PlayerUseCase[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self.turn:
            return await self.services.read(use_case, self.actor, *args, **kwargs)

    async def write(
        self,
        use_case: PlayerUseCase[..., T],
        *args: Any,
        request_id: str | None = None,
        **kwargs: Any,
    ) -> T:
        """Raises `DuplicateRequest` if this player has already made a write with `request_id`."""

        def while_signed_in(tx: Transaction, actor: Actor) -> T:
            # Otherwise a request that overlapped a deletion would store its player again.
            web_sessions.check(tx, self.session)
            return use_case(tx, actor, *args, **kwargs)

        actor = self.actor._replace(request_id=new_request_id(self.actor.id, request_id))
        async with self.turn:
            return await self.services.write_as(actor, while_signed_in)


async def visitor_of(request: web.Request) -> Visitor:
    """Return who is signed in, and write in their language from here on. Otherwise answer 401."""
    visitor = await find_visitor(request)
    if visitor is None:
        raise NotSignedIn
    return visitor


async def find_visitor(request: web.Request) -> Visitor | None:
    session = session_of(request)
    return await load_visitor(request.app, session) if session else None


async def load_visitor(
    app: web.Application,
    session: Session,
    *,
    ask_discord: bool = False,
    in_background: bool = False,
) -> Visitor | None:
    services, limiter = app[SITE].services, app[limits.LIMITER]
    players_turn = limiter.pages_turn if in_background else nullcontext()
    turn = limiter.guests_turn if session.player_id < 0 else players_turn
    async with turn:
        found = await services.read(web_sessions.find, session, session.place.server_id)
    if found is None:
        return None
    current_locale.set(match_locale(found.locale) or current_locale.get())
    place, server_name, can_post = await app[MEMBERSHIPS].check(session, afresh=ask_discord)
    actor = Actor(found.person, place, new_request_id(found.person.id, None))
    locale = current_locale.get()
    return Visitor(actor, locale, session, server_name, can_post, found.expires_at, services, turn)


async def start_guest_session(request: web.Request, person: Person) -> Session:
    """Store a new guest, within the limit on new guests. Pass the result to `sign_in`.

    The session ends after 30 days in which the guest has not opened the page.
    """
    limits.take(request, limits.NEW_GUESTS)
    async with request.app[limits.LIMITER].guests_turn:
        return await site_of(request).services.write(web_sessions.start, person)


def sign_in(response: web.StreamResponse, session: Session) -> None:
    response[NEW_SESSION] = session


def new_request_id(player_id: int, sent: str | None) -> int:
    """The id is negative, so it is never one of Discord's. It depends on the player too."""
    name = f"{player_id}:{sent or secrets.token_hex()}".encode(errors="replace")
    return -1 - (int.from_bytes(hashlib.sha256(name).digest()[:8]) >> 1)
