"""The pages that hold a WebSocket, and bringing each up to date when an event concerns it."""

import asyncio
import json
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Protocol

from aiohttp import WSCloseCode, web

from bot.game.errors import Refusal
from bot.model.events import (
    BansChanged,
    ChallengeChanged,
    DailyChanged,
    Event,
    EventsMissed,
    GameChanged,
    Launched,
    MatchChanged,
    MatchPhaseChanged,
    PlayerChanged,
    PlayerDeleted,
    RoundDealt,
    SignedOut,
)
from bot.services import activity
from bot.services.accounts.web_sessions import Session
from bot.services.context import Actor, Transaction
from bot.services.daily import live_grids
from bot.services.daily.live_grids import Room
from bot.services.matches.seats import Seat, WaitingRound, seat_in, waiting_round
from bot.services.play import lookup
from bot.services.play.boards import Board
from bot.web import limits
from bot.web.errors import error_json, log_failure
from bot.web.match_feeds import Feeds, Subscription
from bot.web.match_views import listed_json, seat_json
from bot.web.rooms import Rooms, others_frame
from bot.web.site import SIGNER, SITE
from bot.web.views import board_json
from bot.web.visitors import Visitor, load_visitor

CHECK_EVERY = 60.0
"""A quiet page is checked this often, for a lost event, an expired session or a lost membership."""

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


class Page:
    """Changes that arrive while a frame is being sent share the next, so nothing queues up."""

    def __init__(
        self, app: web.Application, socket: web.WebSocketResponse, session: Session
    ) -> None:
        self.socket = socket
        self._app = app
        self._pages = app[OPEN_PAGES]
        self._session = session
        self._game_id: int | None = None
        self._match_id: int | None = None
        self._challenge_id: int | None = None
        self._waiting_game_id: int | None = None
        self._room: Room | None = None
        self._events: set[Event] = set()
        self._sent: dict[str, int] = {}
        """A hash of the last frame of each type, so that none is sent twice."""
        self._is_stale = True
        self._woken = asyncio.Event()
        self._match = Subscription(self._pages.feeds, self._woken.set)
        self._is_in_match = False

    def watch(self, game_id: int | None, match_id: int | None) -> None:
        """A page that watches a match is sent its own board of each round."""
        self._game_id, self._match_id = game_id, match_id
        self._match.follow(None)
        self._sent.clear()
        self.reload()

    def reload(self) -> None:
        self._is_stale = True
        self._woken.set()

    async def keep_current(self) -> None:
        timer = None
        try:
            while not self.socket.closed:
                self._woken.clear()
                if self._is_stale:
                    self._is_stale = False
                    if timer:
                        timer.cancel()
                    timer = asyncio.get_running_loop().call_later(CHECK_EVERY, self.reload)
                    await self._load()
                rooms, viewer_id = self._pages.rooms, self._session.player_id
                if self._room and (frame := rooms.frame_for(self._room, viewer_id)):
                    await self._send("others", frame)
                await self._send_match()
                await self._woken.wait()
        except ConnectionError:
            return
        except Exception as error:
            # The page reconnects by itself, and then asks for everything again.
            if not isinstance(error, Refusal):
                log_failure("Updating a page", error)
            await self.socket.close(code=WSCloseCode.TRY_AGAIN_LATER)
        finally:
            if timer:
                timer.cancel()
            self._follow(set())
            self._enter(None)
            self._match.follow(None)

    async def send_error(self, refusal: Refusal) -> None:
        await self.socket.send_json({"type": "error", **error_json(self._app[SITE], refusal)})

    async def _load(self) -> None:
        # This comes before the reads, so that no change can fall between the two.
        self._follow(set(self._events_of_interest()))
        visitor = await load_visitor(self._app, self._session)
        if visitor is None:
            await self.socket.send_json({"type": "signed-out"})
            await self.socket.close()
            return
        if self._session.instance is not None:
            launch = await visitor.read(activity.waiting_launch)
            await self._send("launch", json.dumps({"type": "launch", "launch": launch}))
        room = None
        if (match_id := self._match_id) is not None:
            await self._send_seat(visitor, match_id)
        elif (game_id := self._game_id) is not None:
            try:
                room = await self._send_board(visitor, game_id)
            except Refusal as refusal:
                if self._game_id == game_id:
                    self._game_id = None
                    await self.send_error(refusal)
        if room is None and "others" in self._sent:
            await self._send("others", others_frame([]))
        self._enter(room)

    async def _send_waiting_round(self, waiting: WaitingRound | None) -> None:
        """The page is told and not moved, so that a half-typed word stays with its own game."""
        if waiting and waiting.game_id != self._waiting_game_id:
            # The next load follows this game, and finds out if it ended in between.
            self.reload()
        self._waiting_game_id = waiting.game_id if waiting else None
        if waiting or "waiting" in self._sent:
            match = waiting and listed_json(waiting.match)
            await self._send("waiting", json.dumps({"type": "waiting", "waiting": match}))

    async def _send_board(self, visitor: Visitor, game_id: int) -> Room | None:
        board, room, waiting = await visitor.read(_read_game, game_id)
        self._challenge_id = board.challenge.id if board.challenge else None
        self._follow(set(self._events_of_interest()))
        if self._game_id == game_id:
            await self._send("board", _board_frame(board))
            await self._send_waiting_round(waiting)
        return room

    async def _send_seat(self, visitor: Visitor, match_id: int) -> None:
        try:
            seat, waiting = await visitor.read(_read_match, match_id)
        except Refusal as refusal:
            if self._match_id == match_id:
                self.watch(None, None)
                await self.send_error(refusal)
            return
        if self._match_id != match_id:
            return
        self._match.follow(match_id)
        self._is_in_match = seat.is_listed
        if seat.board and seat.board.id != self._game_id:
            # The next load follows this game, and finds any guess that was made in between.
            self._game_id = seat.board.id
            self.reload()
        frame = seat_json(self._app[SIGNER], self._app[SITE].public_url, seat)
        await self._send("seat", json.dumps(frame))
        if seat.board:
            await self._send("board", _board_frame(seat.board))
        await self._send_waiting_round(waiting)

    async def _send_match(self) -> None:
        was_in_match = self._is_in_match
        if (frame := self._match.next_frame()) is None:
            return
        self._is_in_match = self._match.lists(self._session.player_id)
        if was_in_match and not self._is_in_match:
            # They may have been removed or banned, so their access is checked before they see more.
            self._match.follow(None)
            self.reload()
        else:
            await self.socket.send_str(frame)

    async def _send(self, kind: str, frame: str) -> None:
        if self._sent.get(kind) != hash(frame):
            self._sent[kind] = hash(frame)
            await self.socket.send_str(frame)

    def _events_of_interest(self) -> Iterator[Event]:
        player_id, server_id = self._session.player_id, self._session.place.server_id
        yield from (SignedOut(player_id), PlayerDeleted(player_id), PlayerChanged(player_id))
        yield RoundDealt(player_id)
        if self._waiting_game_id is not None:
            yield GameChanged(self._waiting_game_id)
        if self._session.instance is not None:
            yield Launched(player_id)
        if server_id is not None:
            yield BansChanged(server_id)
        if self._game_id is not None:
            yield GameChanged(self._game_id)
        if self._match_id is not None:
            yield MatchPhaseChanged(self._match_id)
        if self._challenge_id is not None:
            # The word of a race that this player lost is shown when the race closes.
            yield ChallengeChanged(self._challenge_id)

    def _follow(self, events: set[Event]) -> None:
        followers = self._pages.followers
        for event in events - self._events:
            followers[event].add(self)
        for event in self._events - events:
            followers[event].remove(self)
            if not followers[event]:
                del followers[event]
        self._events = events

    def _enter(self, room: Room | None) -> None:
        if room is not None:
            self._pages.rooms.join(room, self._woken.set)
        if self._room not in (None, room):
            self._pages.rooms.leave(self._room, self._woken.set)
        self._room = room


def _board_frame(board: Board) -> str:
    return json.dumps({"type": "board", "board": board_json(board)})


def _read_game(
    tx: Transaction, actor: Actor, game_id: int
) -> tuple[Board, Room | None, WaitingRound | None]:
    board = lookup.view_board(tx, actor, game_id)
    return board, live_grids.room_beside(tx, actor, board), waiting_round(tx, actor, None)


def _read_match(tx: Transaction, actor: Actor, match_id: int) -> tuple[Seat, WaitingRound | None]:
    return seat_in(tx, actor, match_id), waiting_round(tx, actor, match_id)


class OpenPages:
    def __init__(self, rooms: Rooms, feeds: Feeds) -> None:
        self.rooms = rooms
        self.feeds = feeds
        self.followers: defaultdict[Event, set[Page]] = defaultdict(set)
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

    def reload_followers(self, event: Event) -> None:
        for page in self.followers.get(event, ()):
            page.reload()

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
            subscribe(PlayerChanged, lambda event: feeds.player_changed(event.player_id)),
        ):
            stack.callback(unsubscribe)
        stack.callback(asyncio.create_task(rooms.run()).cancel)
        yield


async def close_pages(app: web.Application) -> None:
    await app[OPEN_PAGES].close()
