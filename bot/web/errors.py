"""Turning every failure into JSON, with a sentence in the visitor's language."""

import logging
import traceback

from aiohttp import web

from bot.game.errors import Refusal
from bot.locales.translation import gettext
from bot.metrics import count_failure
from bot.services.accounts.web_sessions import NotSignedIn, SomeoneElseSignedIn
from bot.services.clock import ClockIsWrong
from bot.services.runner import DuplicateRequest
from bot.storage.errors import CommitUnconfirmed, DatabaseUnavailable
from bot.web.advice import explain
from bot.web.bodies import Malformed
from bot.web.invited_guests import NotInvited
from bot.web.limits import TooFast
from bot.web.site import Site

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


def error_response(site: Site, error: Exception) -> web.Response:
    if isinstance(error, Refusal):
        return web.json_response(error_json(site, error), status=STATUSES.get(type(error), 422))
    status, sentence = _describe(error)
    kind = "Failure" if status == 500 else type(error).__name__
    return web.json_response({"error": sentence, "kind": kind}, status=status)


def error_json(site: Site, refusal: Refusal) -> dict[str, str]:
    body = {"error": explain(refusal, site.services.now()), "kind": type(refusal).__name__}
    if isinstance(refusal, SomeoneElseSignedIn):
        body |= {"current": refusal.current, "new": refusal.new}
    return body


def log_failure(doing: str, error: Exception) -> None:
    """An exception's own message is left out, because it could quote a secret or a player."""
    if isinstance(error, ClockIsWrong):
        return
    if isinstance(error, DatabaseUnavailable):
        count_failure("database")
        log.warning("%s failed: the database is unavailable (%s)", doing, error)
    else:
        count_failure("bug")
        stack = "".join(traceback.format_tb(error.__traceback__))
        log.error("%s failed: %s\n%s", doing, type(error).__name__, stack.rstrip())


def _describe(error: Exception) -> tuple[int, str]:
    if isinstance(error, web.HTTPNotFound):
        return 404, gettext("There is nothing at this address.")
    if isinstance(error, web.HTTPClientError):
        return error.status, explain(Malformed(), 0)
    if isinstance(error, DuplicateRequest):
        return 409, gettext("That was already done.")
    log_failure("A request from the page", error)
    if isinstance(error, DatabaseUnavailable):
        return 503, _outage_notice(error)
    return 500, gettext("Something went wrong on my side. Please try again.")


def _outage_notice(error: DatabaseUnavailable) -> str:
    if isinstance(error, ClockIsWrong):
        return gettext("My clock is wrong, so games are paused. Try again later.")
    if isinstance(error, CommitUnconfirmed):
        return gettext("I lost my database while saving that, so I can't tell whether it counted.")
    return gettext("I can't reach my database, so that move was not saved. Try again in a moment.")
