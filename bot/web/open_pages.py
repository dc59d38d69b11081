"""All the pages that hold a WebSocket, and passing each event to those that it concerns."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, Protocol

from aiohttp import WSCloseCode, web
from cachetools import LRUCache

from bot.model.events import (
    BansChanged,
    ChallengeChanged,
    DailyChanged,
    Event,
    EventsMissed,
    GameChanged,
    Launched,
    MatchChanged,
    MatchGuessed,
    MatchPhaseChanged,
    PlayerChanged,
    PlayerDeleted,
    RoundDealt,
    SignedOut,
)
from bot.services.accounts.web_sessions import Session
from bot.web import limits
from bot.web.match_feeds import Feeds
from bot.web.rooms import Rooms
from bot.web.site import SIGNER, SITE

EVENTS_REMEMBERED = 10_000

_FOLLOWED = (
    GameChanged,
    ChallengeChanged,
    BansChanged,
    PlayerChanged,
    PlayerDeleted,
    SignedOut,
    MatchPhaseChanged,
    RoundDealt,
    Launched,
)


class Connected(Protocol):
    """A page or a big screen."""

    socket: web.WebSocketResponse

    def reload(self) -> None: ...


class Follower(Connected, Protocol):
    def take_own_move(self, session: Session, board: dict[str, Any]) -> None: ...


class OpenPages:
    def __init__(self, rooms: Rooms, feeds: Feeds) -> None:
        self.rooms = rooms
        self.feeds = feeds
        self.followers: defaultdict[Event, set[Follower]] = defaultdict(set)
        self._followed: dict[Follower, set[Event]] = {}
        self._heard_at: LRUCache[Event, float] = LRUCache(EVENTS_REMEMBERED)
        self._pages: set[Connected] = set()
        self._counts: Counter[object] = Counter()

    @contextmanager
    def admitting(self, page: Connected, caller: limits.Caller) -> Iterator[None]:
        """Hold one of the caller's places for a socket, or raise `TooFast`."""
        shares = limits.socket_shares(caller)
        if any(self._counts[who] >= most for who, most in shares.items()):
            raise limits.TooFast
        self._counts.update(shares.keys())
        self._pages.add(page)
        try:
            yield
        finally:
            self._pages.remove(page)
            for who in shares:
                self._counts[who] -= 1
                if not self._counts[who]:
                    del self._counts[who]

    def follow(self, page: Follower, events: set[Event]) -> set[Event]:
        """Replace the events that reload a page, and return those that are new to it."""
        before = self._followed.pop(page, set())
        for event in events - before:
            self.followers[event].add(page)
        for event in before - events:
            self.followers[event].remove(page)
            if not self.followers[event]:
                del self.followers[event]
        if events:
            self._followed[page] = events
        return events - before

    def heard_since(self, event: Event, moment: float) -> bool:
        """`moment` is a reading of `time.perf_counter`."""
        return event in self._heard_at and self._heard_at[event] > moment

    def reload_followers(self, event: Event) -> None:
        self._heard_at[event] = time.perf_counter()
        for page in self.followers.get(event, ()):
            page.reload()

    def share_own_move(self, session: Session, board: dict[str, Any]) -> None:
        """Call this straight after a move's write, before its pages have woken."""
        for page in self.followers.get(GameChanged(board["id"]), ()):
            page.take_own_move(session, board)

    def reload_all(self) -> None:
        self.rooms.all_changed()
        self.feeds.all_changed()
        for page in self._pages:
            page.reload()

    async def close(self) -> None:
        sockets = [page.socket for page in self._pages if page.socket.prepared]
        closing = (each.close(code=WSCloseCode.SERVICE_RESTART) for each in sockets)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*closing), 1)


OPEN_PAGES = web.AppKey("open_pages", OpenPages)


async def follow_events(app: web.Application) -> AsyncIterator[None]:
    """Pass events to the open pages for as long as the app runs."""
    services = app[SITE].services
    rooms, feeds = Rooms(services), Feeds(services, lambda: app[SIGNER])
    pages = app[OPEN_PAGES] = OpenPages(rooms, feeds)
    subscribe = partial(services.events.subscribe, from_any_process=True)
    with ExitStack() as stack:
        for unsubscribe in (
            *(subscribe(kind, pages.reload_followers) for kind in _FOLLOWED),
            subscribe(EventsMissed, lambda _: pages.reload_all()),
            subscribe(GameChanged, lambda event: rooms.game_changed(event.game_id)),
            subscribe(DailyChanged, lambda event: rooms.server_changed(event.server_id)),
            subscribe(BansChanged, lambda event: rooms.server_changed(event.server_id)),
            subscribe(PlayerChanged, lambda event: rooms.player_changed(event.player_id)),
            subscribe(PlayerDeleted, lambda event: rooms.player_changed(event.player_id)),
            subscribe(MatchChanged, lambda event: feeds.match_changed(event.match_id)),
            subscribe(
                MatchGuessed, lambda event: feeds.match_guessed(event.match_id, event.game_id)
            ),
            subscribe(PlayerChanged, lambda event: feeds.player_changed(event.player_id)),
            subscribe(PlayerDeleted, lambda event: feeds.player_changed(event.player_id)),
        ):
            stack.callback(unsubscribe)
        stack.callback(asyncio.create_task(rooms.run()).cancel)
        yield


async def close_pages(app: web.Application) -> None:
    await app[OPEN_PAGES].close()
