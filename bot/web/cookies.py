"""The cookie that keeps a browser signed in, and the header that says where one tab plays.

The Activity sends a bearer token instead, because a frame's cookies cannot be relied on. All three
are signed, so the server knows who is asking before it reads the database.
"""

from aiohttp import web

from bot.services.accounts.web_sessions import SESSION_LASTS, Session
from bot.services.context import Place
from bot.web.site import SIGNER, site_of

COOKIE = "wordcode_session"
PLACE_HEADER = "Wordcode-Place"
"""Tabs share a cookie, so each also sends back the place of the link that opened it."""

SOCKET_PROTOCOL = "wordcode"
"""A WebSocket takes no header, and an address may be logged. So its token is a second protocol."""

NEW_SESSION = web.ResponseKey("new_session", Session)
_CLAIMED = web.RequestKey[Session | None]("claimed_session")


def session_of(request: web.Request) -> Session | None:
    """Return what the cookie claims, in this tab's place. The session may since have ended."""
    if _CLAIMED not in request:
        request[_CLAIMED] = _read_session(request)
    return request[_CLAIMED]


def _read_session(request: web.Request) -> Session | None:
    signer = request.app[SIGNER]
    token = _bearer_token(request)
    purpose = "session" if token is None else "activity"
    values = signer.read(purpose, request.cookies.get(COOKIE, "") if token is None else token)
    if values is None:
        return None
    player_id, secret, place, instance = values
    if token is not None:
        return Session(player_id, secret, Place(*place), instance)
    # A browser cannot add a header to a WebSocket, so there the place is in the query.
    sent = request.headers.get(PLACE_HEADER) or request.query.get("place", "")
    of_tab = signer.read(f"place of {player_id}", sent)
    return Session(player_id, secret, Place(*(of_tab or place)))


def _bearer_token(request: web.Request) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme == "Bearer":
        return token
    protocol, _, token = request.headers.get("Sec-WebSocket-Protocol", "").partition(",")
    return token.strip() if protocol == SOCKET_PROTOCOL else None


def bearer_token_for(request: web.Request, session: Session) -> str:
    return request.app[SIGNER].sign("activity", *session)


def signed_place(request: web.Request, session: Session) -> str:
    return request.app[SIGNER].sign(f"place of {session.player_id}", *session.place)


def write_cookie(request: web.Request, response: web.StreamResponse) -> None:
    """Set the cookie on a response that was passed to `sign_in`."""
    if session := response.get(NEW_SESSION):
        response.headers[PLACE_HEADER] = signed_place(request, session)
        response.set_cookie(
            COOKIE,
            request.app[SIGNER].sign("session", *session),
            max_age=SESSION_LASTS,
            httponly=True,
            samesite="Lax",
            secure=site_of(request).public_url.startswith("https:"),
        )
