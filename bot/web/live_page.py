"""One page that holds a WebSocket, and the frames that bring it up to date."""

import asyncio
import random
import time
from collections.abc import Iterator
from typing import Any

from aiohttp import WSCloseCode, web

from bot.game.errors import Refusal
from bot.model.events import (
    BansChanged,
    ChallengeChanged,
    Event,
    GameChanged,
    Launched,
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
from bot.web.errors import error_json, log_failure
from bot.web.match_feeds import Subscription
from bot.web.match_views import listed_json, seat_json
from bot.web.open_pages import OPEN_PAGES
from bot.web.outlets import Outlet
from bot.web.rooms import others_frame
from bot.web.site import SIGNER, SITE
from bot.web.views import board_json, to_json
from bot.web.visitors import Visitor, load_visitor

CHECK_EVERY = 60.0
"""A quiet page is checked about this often, for a lost event, session or membership."""


class Page:
    """Changes that arrive while a frame is being sent share the next, so nothing queues up."""

    def __init__(self, app: web.Application, outlet: Outlet, session: Session) -> None:
        self.socket = outlet.socket
        self._outlet = outlet
        self._app = app
        self._pages = app[OPEN_PAGES]
        self._session = session
        self._game_id: int | None = None
        self._match_id: int | None = None
        self._challenge_id: int | None = None
        self._waiting_game_id: int | None = None
        self._room: Room | None = None
        self._sent: dict[str, int] = {}
        """A hash of the last frame of each type, so that none is sent twice."""
        self._changes = 1
        """How many changes may have been made since the last load began."""
        self._load_began = 0.0
        self._own_move: dict[str, Any] | None = None
        self._woken = outlet.woken
        self._match = Subscription(self._pages.feeds, outlet)
        self._is_in_match = False

    def watch(self, game_id: int | None, match_id: int | None) -> None:
        """A page that watches a match is sent its own board of each round."""
        self._game_id, self._match_id = game_id, match_id
        self._match.follow(None)
        self._sent.clear()
        self.reload()

    def reload(self) -> None:
        self._changes += 1
        self._woken.set()

    def take_own_move(self, session: Session, board: dict[str, Any]) -> None:
        """If this browser's move is the only change, its answer saves reading the board again."""
        if (session, board["id"], 1) == (self._session, self._game_id, self._changes):
            self._own_move, self._changes = board, 0

    async def keep_current(self) -> None:
        timer = None
        try:
            while not self.socket.closed:
                self._woken.clear()
                if board := self._own_move:
                    self._own_move = None
                    await self._send("board", _frame("board", board))
                if self._changes:
                    self._changes = 0
                    if timer:
                        timer.cancel()
                    timer = asyncio.get_running_loop().call_later(_next_check(), self.reload)
                    await self._load()
                await self._send_others()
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
            self._pages.follow(self, set())
            self._enter(None)
            self._match.follow(None)

    async def send_error(self, refusal: Refusal) -> None:
        await self.socket.send_json({"type": "error", **error_json(self._app[SITE], refusal)})

    async def _load(self) -> None:
        # This comes before the reads, so that no change can fall between the two.
        self._load_began = time.perf_counter()
        self._follow_events()
        visitor = await load_visitor(self._app, self._session, in_background=True)
        if visitor is None:
            await self.socket.send_json({"type": "signed-out"})
            await self.socket.close()
            return
        if self._session.instance is not None:
            launch = await visitor.read(activity.waiting_launch)
            await self._send("launch", _frame("launch", launch and tuple(launch)))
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
        self._waiting_game_id = waiting.game_id if waiting else None
        self._follow_events()
        if waiting or "waiting" in self._sent:
            match = waiting and listed_json(waiting.match)
            await self._send("waiting", _frame("waiting", match))

    async def _send_board(self, visitor: Visitor, game_id: int) -> Room | None:
        board, room, waiting = await visitor.read(_read_game, game_id)
        self._challenge_id = board.challenge.id if board.challenge else None
        self._follow_events()
        if self._game_id == game_id:
            await self._send("board", _frame("board", board_json(board)))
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
        if seat.board:
            self._game_id = seat.board.id
            self._follow_events()
        frame = seat_json(self._app[SIGNER], self._app[SITE].public_url, seat)
        await self._send("seat", to_json(frame))
        if seat.board:
            await self._send("board", _frame("board", board_json(seat.board)))
        await self._send_waiting_round(waiting)

    async def _offer_others(self) -> None:
        if self._outlet.is_clear:
            await self._send_others()
        else:
            self._woken.set()

    async def _send_others(self) -> None:
        rooms, viewer_id = self._pages.rooms, self._session.player_id
        if self._room and (frame := rooms.frame_for(self._room, viewer_id)):
            await self._send("others", frame)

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
            await self._outlet.send(frame)

    async def _send(self, kind: str, frame: str) -> None:
        if self._sent.get(kind) != hash(frame):
            self._sent[kind] = hash(frame)
            await self._outlet.send(frame)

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

    def _follow_events(self) -> None:
        """A load may find that an event matters only after it has come. Then it runs again."""
        new = self._pages.follow(self, set(self._events_of_interest()))
        if any(self._pages.heard_since(event, self._load_began) for event in new):
            self.reload()

    def _enter(self, room: Room | None) -> None:
        if room is not None:
            self._pages.rooms.join(room, self._offer_others)
        if self._room not in (None, room):
            self._pages.rooms.leave(self._room, self._offer_others)
        self._room = room


def _next_check() -> float:
    """The pages of a match all load at one moment, so their checks are spread out."""
    return CHECK_EVERY * random.uniform(0.5, 1.5)


def _frame(kind: str, content: object) -> str:
    return to_json({"type": kind, kind: content})


def _read_game(
    tx: Transaction, actor: Actor, game_id: int
) -> tuple[Board, Room | None, WaitingRound | None]:
    board = lookup.view_board(tx, actor, game_id)
    return board, live_grids.room_beside(tx, actor, board), waiting_round(tx, actor, None)


def _read_match(tx: Transaction, actor: Actor, match_id: int) -> tuple[Seat, WaitingRound | None]:
    return seat_in(tx, actor, match_id), waiting_round(tx, actor, match_id)
