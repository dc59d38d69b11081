"""What happens around every request: its language, its origin, its limit and its headers."""

import time

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from bot.locales.translation import ENGLISH, current_locale, match_locale
from bot.web import invited_guests, limits
from bot.web.api import activity, session
from bot.web.cookies import write_cookie
from bot.web.errors import WrongOrigin, error_response
from bot.web.site import site_of
from bot.web.static_files import MAY_BE_FRAMED

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
    "Content-Security-Policy": f"{_POLICY}; frame-ancestors 'none'",
    "Server": "Word Code",
}
FRAMED_HEADERS = {name: value for name, value in HEADERS.items() if name != "X-Frame-Options"} | {
    "Cross-Origin-Resource-Policy": "cross-origin",
    "Content-Security-Policy": _POLICY,
}
"""These are for the Activity's document alone. The SDK allows for a host whose origin is "null",
which no list of ancestors can name. The document never uses the cookie, so a framer gains nothing.
"""
_COUNTED_APART = (session.SIGN_IN, activity.DESCRIBE, activity.SIGN_IN)


@web.middleware
async def guard_request(request: web.Request, handler: Handler) -> web.StreamResponse:
    site, began = site_of(request), time.perf_counter()
    current_locale.set(_browser_locale(request))
    is_api = request.path.startswith("/api/")
    try:
        if is_api:
            _check_origin(request)
            if request.match_info.route.name not in _COUNTED_APART:
                limits.take(request, limits.REQUESTS)
            invited_guests.check_route(request)
        response = await handler(request)
        write_cookie(request, response)
    except Exception as error:
        response = error_response(request, error)
    resource = request.match_info.route.resource
    if is_api and resource and not isinstance(response, web.WebSocketResponse):
        site.metrics.served(f"page {resource.canonical}", time.perf_counter() - began)
    return response


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(FRAMED_HEADERS if response.get(MAY_BE_FRAMED) else HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if site_of(request).public_url.startswith("https:"):
        response.headers["Strict-Transport-Security"] = "max-age=31536000"


def _check_origin(request: web.Request) -> None:
    """A browser names the origin of every write and every WebSocket, and may omit it on a read."""
    origin, public = request.headers.get("Origin"), URL(site_of(request).public_url)
    is_plain_read = request.method in ("GET", "HEAD") and "Upgrade" not in request.headers
    if origin is None:
        allowed = is_plain_read and request.headers.get("Sec-Fetch-Site") != "cross-site"
    else:
        # A page without HTTPS is on a local network, where a machine has several names.
        is_local_name = public.scheme == "http" and origin == f"http://{request.host}"
        allowed = is_local_name or origin in (str(public.origin()), _activity_origin(request))
    if not allowed:
        raise WrongOrigin


def _activity_origin(request: web.Request) -> str | None:
    """Discord's proxy serves each application's Activity under a name of its own."""
    access = site_of(request).activity
    application_id = access.application_id() if access else None
    return f"https://{application_id}.discordsays.com" if application_id else None


def _browser_locale(request: web.Request) -> str:
    """Browsers list their languages in order of preference."""
    wanted = request.headers.get("Accept-Language", "").split(",")[:10]
    matches = (match_locale(each.partition(";")[0].strip()) for each in wanted)
    return next(filter(None, matches), ENGLISH)
