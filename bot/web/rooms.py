"""Keeping others' grids current beside the daily, with one read for all of a server's pages."""

import asyncio
import time
from dataclasses import dataclass, field

from bot.services.daily import live_grids
from bot.services.daily.live_grids import Changes, LiveGrid, Room
from bot.services.runner import Services
from bot.web.errors import log_failure
from bot.web.outlets import Watcher
from bot.web.views import to_json

BATCH_SECONDS = 0.1
RETRY_SECONDS = 2
TRUSTED_SECONDS = 30


@dataclass
class _Watched:
    watchers: set[Watcher] = field(default_factory=set)
    found: list[LiveGrid] = field(default_factory=list)
    grids: dict[int, str] | None = None
    """Each player's grid as JSON, which is written once for all the pages."""
    read_at: float = 0


class Rooms:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._watched: dict[Room, _Watched] = {}
        self._changes = Changes()
        self._changed = asyncio.Event()

    def join(self, room: Room, watcher: Watcher) -> None:
        watched = self._watched.setdefault(room, _Watched())
        watched.watchers.add(watcher)
        # Each page joins again at its regular check, which makes up for any event that was lost.
        if watched.grids is None or time.monotonic() - watched.read_at > TRUSTED_SECONDS:
            self.server_changed(room.server_id)

    def leave(self, room: Room, watcher: Watcher) -> None:
        self._watched[room].watchers.discard(watcher)
        if not self._watched[room].watchers:
            del self._watched[room]

    def frame_for(self, room: Room, viewer_id: int) -> str | None:
        if (grids := self._watched[room].grids) is None:
            return None
        return others_frame([grid for player_id, grid in grids.items() if player_id != viewer_id])

    def game_changed(self, game_id: int) -> None:
        self._note(self._changes.games, game_id)

    def server_changed(self, server_id: int) -> None:
        self._note(self._changes.servers, server_id)

    def all_changed(self) -> None:
        for room in self._watched:
            self.server_changed(room.server_id)

    def player_changed(self, player_id: int) -> None:
        self._note(self._changes.players, player_id)
        # The database no longer knows where a deleted player was.
        for room, watched in self._watched.items():
            if player_id in (watched.grids or ()):
                self.server_changed(room.server_id)

    async def run(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            changes, self._changes = self._changes, Changes()
            try:
                await self._update(changes)
            except Exception as error:
                log_failure("Reading others' grids", error)
                self.all_changed()
                await asyncio.sleep(RETRY_SECONDS)
            await asyncio.sleep(BATCH_SECONDS)

    def _note(self, changed: set[int], id_: int) -> None:
        if self._watched:
            changed.add(id_)
            self._changed.set()

    async def _update(self, changes: Changes) -> None:
        rooms, read = dict(self._watched), self._services.read
        shown = {room: watched.found for room, watched in rooms.items()}
        for room, found in (await read(live_grids.changed_rooms, shown, changes)).items():
            watched = rooms[room]
            if found is None:
                watched.read_at = time.monotonic()
            watched.found = await read(live_grids.grids_in, room) if found is None else found
            grids = {each.player_id: _grid_json(each) for each in watched.found}
            if watched.grids != grids:
                watched.grids = grids
                for watcher in tuple(watched.watchers):
                    await watcher()


def _grid_json(grid: LiveGrid) -> str:
    return to_json({"name": grid.name, "marks": grid.marks, "done": grid.done})


def others_frame(grids: list[str]) -> str:
    return f'{{"type": "others", "players": [{", ".join(grids)}]}}'
