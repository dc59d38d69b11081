"""Where a Discord player may still play. Discord is asked when a page opens, and then hourly."""

import asyncio
from typing import NamedTuple
from weakref import WeakValueDictionary

from aiohttp import web
from cachetools import LRUCache

from bot.game.days import HOUR
from bot.model.web import Membership
from bot.services.accounts.web_sessions import Session
from bot.services.context import Place
from bot.services.errors import Busy
from bot.web.limits import MEMBERSHIP_CHECKS, Caller, Limiter, TooFast
from bot.web.site import Site

RETRY_AFTER = 60
"""While Discord cannot be asked, its last answer stands for this many more seconds at a time."""
OLDEST_ANSWER = 2 * HOUR


class CheckedPlace(NamedTuple):
    place: Place
    """The link's place, without a server that the player has left or a channel they cannot see."""
    server_name: str | None = None
    can_post: bool = False


class _Answer(NamedTuple):
    membership: Membership | None
    given_at: float
    ask_again_at: float


class Memberships:
    def __init__(self, site: Site, limiter: Limiter) -> None:
        self._site = site
        self._limiter = limiter
        self._answers: LRUCache[tuple[int, Place], _Answer] = LRUCache(50_000)
        self._asking: WeakValueDictionary[tuple[int, Place], asyncio.Lock] = WeakValueDictionary()

    async def check(self, session: Session, *, afresh: bool = False) -> CheckedPlace:
        place, key = session.place, (session.player_id, session.place)
        if place.server_id is None:
            # Nobody can say who may see a channel outside the bot's servers, except in a DM,
            # or if Discord has lately seen them in its Activity.
            return CheckedPlace(place if place.dm or session.instance else Place())
        async with self._asking.setdefault(key, asyncio.Lock()):
            answer, now = self._answers.get(key), self._site.services.now()
            if answer is None or afresh or now >= answer.ask_again_at:
                try:
                    answer = _Answer(await self._ask(session.player_id, place), now, now + HOUR)
                except (Busy, TooFast):
                    if answer is None or now - answer.given_at > OLDEST_ANSWER:
                        raise
                    answer = answer._replace(ask_again_at=now + RETRY_AFTER)
                self._answers[key] = answer
        if answer.membership is None:
            return CheckedPlace(Place())
        channel_id = place.channel_id if answer.membership.can_view_channel else None
        can_post = channel_id is not None and answer.membership.can_post
        place = place._replace(channel_id=channel_id)
        return CheckedPlace(place, answer.membership.server_name, can_post)

    async def _ask(self, player_id: int, place: Place) -> Membership | None:
        if self._site.discord is None or place.server_id is None:
            return None
        self._limiter.take(MEMBERSHIP_CHECKS, Caller("", player_id))
        return await self._site.discord.membership(place.server_id, place.channel_id, player_id)


MEMBERSHIPS = web.AppKey("memberships", Memberships)
