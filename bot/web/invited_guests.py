"""Keeping a guest to the games that they were invited to, unless the page is open to all.

Every request passes this check, so a new route is closed to them until it is listed here.
"""

import re

from aiohttp import web

from bot.game.errors import Refusal
from bot.model.players import is_guest
from bot.web.cookies import session_of
from bot.web.site import site_of

_ALLOWED = re.compile(
    r"""/api/(
        session | strings | live | guests | invitations(/.+)?
        | games | games/home | games/[^/]+/(open | reopen | guess | give-up | summary | results)
        | matches/(view | join | screen) | matches/[^/]+/(join | leave | rematch)
        | settings(/zones)? | stats | privacy(/.+)?
    )""",
    re.VERBOSE,
)
"""These routes start no game but an invitation's, and never run the solver."""


class NotInvited(Refusal):
    def __init__(self) -> None:
        super().__init__("As a guest here, you can play only the games that you are invited to.")


def check_route(request: web.Request) -> None:
    session, resource = session_of(request), request.match_info.route.resource
    if resource is None or session is None or site_of(request).open_to_guests:
        return
    if is_guest(session.player_id) and not _ALLOWED.fullmatch(resource.canonical):
        raise NotInvited
