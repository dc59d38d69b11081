"""Turning every failure into JSON, with a sentence in the visitor's language."""

import logging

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
    status, sentence = _describe(site, error)
    body = {"error": sentence, "kind": "Failure" if status == 500 else type(error).__name__}
    if isinstance(error, SomeoneElseSignedIn):
        body |= {"current": error.current, "new": error.new}
    return web.json_response(body, status=status)


def _describe(site: Site, error: Exception) -> tuple[int, str]:
    if isinstance(error, Refusal):
        return STATUSES.get(type(error), 422), explain(error, site.services.now())
    if isinstance(error, web.HTTPNotFound):
        return 404, gettext("There is nothing at this address.")
    if isinstance(error, web.HTTPClientError):
        return error.status, explain(Malformed(), 0)
    if isinstance(error, DuplicateRequest):
        return 409, gettext("That was already done.")
    if isinstance(error, DatabaseUnavailable):
        count_failure("database")
        return 503, _outage_notice(error)
    count_failure("bug")
    log.error("A request from the page failed", exc_info=error)
    return 500, gettext("Something went wrong on my side. Please try again.")


def _outage_notice(error: DatabaseUnavailable) -> str:
    if isinstance(error, ClockIsWrong):
        return gettext("My clock is wrong, so games are paused. Try again later.")
    if isinstance(error, CommitUnconfirmed):
        return gettext("I lost my database while saving that, so I can't tell whether it counted.")
    return gettext("I can't reach my database, so that move was not saved. Try again in a moment.")
