"""Answering every failure with a sentence in the visitor's language."""

import logging
import secrets
import traceback
from html import escape

from aiohttp import web

from bot.game.errors import Refusal
from bot.locales.translation import current_locale, gettext
from bot.metrics import count_failure
from bot.services.accounts.web_sessions import NotSignedIn, SomeoneElseSignedIn
from bot.services.clock import ClockIsWrong
from bot.storage.errors import CommitUnconfirmed, DatabaseUnavailable
from bot.web.advice import explain
from bot.web.bodies import Malformed
from bot.web.invited_guests import NotInvited
from bot.web.limits import TooFast
from bot.web.site import Site, site_of

_ERROR_PAGE = """<!doctype html>
<html lang="{language}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Word Code</title>
<main><h1>Word Code</h1><p>{sentence}</p><p><a href="/">{play}</a></p></main>
</html>"""

log = logging.getLogger(__name__)


class WrongOrigin(Refusal):
    def __init__(self) -> None:
        super().__init__("That request came from another site, so I ignored it.")


STATUSES: dict[type[Refusal], int] = {
    Malformed: 400,
    NotSignedIn: 401,
    WrongOrigin: 403,
    NotInvited: 403,
    SomeoneElseSignedIn: 409,
    TooFast: 429,
}


def error_response(request: web.Request, error: Exception) -> web.Response:
    if isinstance(error, Refusal):
        body = error_json(site_of(request), error)
        return web.json_response(body, status=STATUSES.get(type(error), 422))
    status, sentence = _describe(request, error)
    if not request.path.startswith("/api/"):
        return _error_page(status, sentence)
    kind = "Failure" if status == 500 else type(error).__name__
    return web.json_response({"error": sentence, "kind": kind}, status=status)


def _error_page(status: int, sentence: str) -> web.Response:
    """Someone who mistyped an address gets a page, with a way to the game."""
    page = _ERROR_PAGE.format(
        language=current_locale.get().replace("_", "-"),
        sentence=escape(sentence),
        play=escape(gettext("Go to the game")),
    )
    return web.Response(status=status, text=page, content_type="text/html")


def error_json(site: Site, refusal: Refusal) -> dict[str, str]:
    body = {"error": explain(refusal, site.services.now()), "kind": type(refusal).__name__}
    if isinstance(refusal, SomeoneElseSignedIn):
        body |= {"current": refusal.current, "new": refusal.new}
    return body


def log_failure(doing: str, error: Exception) -> str:
    """Log and count an exception, and return the reference by which its entry can be found.

    The exception's own message is left out, because it could quote a secret or a player.
    """
    reference = secrets.token_hex(3).upper()
    if isinstance(error, ClockIsWrong):
        return reference
    if isinstance(error, DatabaseUnavailable):
        count_failure("database")
        entry = "%s failed: the database is unavailable (%s) [reference %s]"
        log.warning(entry, doing, error, reference)
    else:
        count_failure("bug")
        stack = "".join(traceback.format_tb(error.__traceback__)).rstrip()
        log.error("%s failed: %s [reference %s]\n%s", doing, type(error).__name__, reference, stack)
    return reference


def _describe(request: web.Request, error: Exception) -> tuple[int, str]:
    if isinstance(error, web.HTTPNotFound):
        return 404, gettext("There is nothing at this address.")
    if isinstance(error, web.HTTPClientError):
        return error.status, explain(Malformed(), 0)
    # The route's pattern is logged, because the path itself is whatever the visitor sent.
    resource = request.match_info.route.resource
    reference = log_failure(f"page {resource.canonical if resource else 'request'}", error)
    if isinstance(error, DatabaseUnavailable):
        return 503, _outage_notice(error)
    return 500, gettext(
        "Something went wrong on my side. Please try again. If it happens again, give this "
        "page's operator the reference {reference}.",
        reference=reference,
    )


def _outage_notice(error: DatabaseUnavailable) -> str:
    if isinstance(error, ClockIsWrong):
        return gettext("My clock is wrong, so games are paused. Try again later.")
    if isinstance(error, CommitUnconfirmed):
        return gettext("I lost my database while saving that, so I can't tell whether it counted.")
    return gettext("I can't reach my database, so that move was not saved. Try again in a moment.")
